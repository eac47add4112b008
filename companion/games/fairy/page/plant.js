// One plant, drawn. A tap on a tile attacks or corrects it; a tap on an open bud grows there.

import { post } from "/static/js/api.js";
import { h } from "/static/js/dom.js";
import { lastTurn } from "/static/js/geometry.js";
import { artAt } from "/static/js/parts/art.js";
import { badge, board, cellNamer } from "/static/js/parts/board.js";
import { button, capital, count } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { budWords, kindName, tileEditor, tileImage, turnBuds } from "./tile.js";

const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const SMALLEST_TAP = 30; // pixels across a tile

const placeOf = ({ col, row }) => [col, row];
const at = (place) => (thing) => `${placeOf(thing)}` === `${place}`;

export const targetKey = ({ plant, col, row }) => `${plant} ${col} ${row}`;
export const ownerName = (view, plant) =>
  view.players && view.plants[plant].named ? view.players[plant].name : `Plant ${plant + 1}`;

const boardName = (view, plant) =>
  view.players && view.plants[plant].named ? `${ownerName(view, plant)}'s plant` : ownerName(view, plant);

export function plantCard(context, index, { chooseTarget, enlarge, alone }) {
  const { view, play, looking } = context;
  // A finger can't pick one of such small tiles, so its tap brings the plant closer first.
  const closerFirst = (ontap) =>
    ontap &&
    ((click) =>
      !alone && click.detail && click.currentTarget.getBoundingClientRect().width < SMALLEST_TAP ? enlarge() : ontap());
  const plant = view.plants[index];
  const where = cellNamer(plant.tiles.map(placeOf));
  const tileSpot = (tile) => {
    const target = plant.targets.find(at(placeOf(tile)));
    return {
      place: placeOf(tile),
      kind: tile.cut_off && "cut-off",
      label: `${capital(kindName(tile.kind))}, ${where(placeOf(tile))}${target ? `, a target that needs a ${target.needs}` : ""}${tile.cut_off ? ", cut off" : ""}`,
      picture: artAt("fairy", `${tile.kind}:${tile.buds}`, tile.col, tile.row),
      ontap: play
        ? () => openTile(context, index, tile, target)
        : looking && target && (() => chooseTarget({ ...target, plant: index })),
    };
  };
  const buds = [...new Map(plant.open_buds.map((bud) => [`${placeOf(bud.faces)}`, bud])).values()];
  const budSpot = (bud) => ({
    place: placeOf(bud.faces),
    kind: ["bud", plant.fits?.some(at(placeOf(bud.faces))) && "fits"].filter(Boolean).join(" "),
    label: `Open bud, ${where(placeOf(bud.faces))}`,
    ontap: play && (() => openBud(context, index, bud)),
  });
  const needs = (turn) =>
    (looking || view.phase === "night") &&
    plant.targets.map(({ col, row, needs }) => badge(`${needs}+`, col, row, turn));
  const name = ownerName(view, index);
  return h(
    "div.plant",
    { key: index },
    h(
      "div.plant-head",
      {},
      play
        ? h(
            "button.owner",
            { type: "button", title: "Whose plant is this?", onclick: () => askOwner(context, index) },
            name,
          )
        : h("strong", {}, name),
      h("small", {}, count(plant.points, "point"), looking && `, ${count(plant.thorns, "thorn")}`),
      button(alone ? "Show all plants" : `Enlarge ${boardName(view, index)}`, enlarge, {
        icon: alone ? "minus" : "plus",
        iconOnly: !alone,
        kind: alone ? null : "quiet",
      }),
    ),
    h("small.points-from", {}, plant.points_from.map(({ words, points }) => `${points} for ${words}`).join(", ")),
    board({
      name: boardName(view, index),
      grid: context.grids[index],
      spots: [...plant.tiles.map(tileSpot), ...buds.map(budSpot)].map((spot) => ({
        ...spot,
        ontap: closerFirst(spot.ontap),
      })),
      marks: [
        ...plant.victory_branches.flat().map((cell) => ({ place: placeOf(cell), size: 0.92, role: "branch" })),
        ...context.marks.filter((mark) => mark.plant === index),
      ],
      above: needs,
      least: 3.5,
    }),
  );
}

function askOwner({ view, play }, plant) {
  const choose = ({ name }, player) =>
    button(name, async () => (await play({ event: "owner", plant, player })) && closeDialog());
  openDialog("Whose plant is this?", () => h("div.row.moves", {}, view.players.map(choose)));
}

/** The dialog shows a tile as the drawing does, which may be turned against the plant's own grid. */
function tileDraft(context, plant, [col, row], { kind, buds }) {
  const turn = lastTurn(boardName(context.view, plant));
  const draft = { kind, buds: turnBuds(buds, turn) };
  const tile = () => ({ plant, col, row, kind: draft.kind, buds: turnBuds(draft.buds, -turn) });
  const { tiles } = context.view.plants[plant];
  const meets = ([side, [right, down]]) =>
    tiles.find(at([col + right, row + down]))?.buds.includes(turnBuds(side, 180));
  const joins = Object.entries(STEPS).find(meets)?.[0];
  const editor = () => tileEditor(draft, (changed) => set(draft, changed), { joins: joins && turnBuds(joins, turn) });
  return { turn, draft, tile, editor };
}

const closing = (play, event) => once(async () => (await play(event())) && closeDialog());

function correctButton(label, { play, grids }, tile, attributes) {
  const correct = async () => {
    const { plant, col, row, kind, buds } = tile();
    if (!(await play({ event: "tile", ...tile() }))) return;
    closeDialog();
    // The correction stands even if the camera can't learn from it.
    if (grids[plant])
      post("teach/fairy/correction", { grid: plant, col, row, label: `${kind}:${buds}` }).catch(() => {});
  };
  return button(label, once(correct), attributes);
}

function openTile(context, plant, shown, target) {
  const { play } = context;
  const { draft, tile, editor } = tileDraft(context, plant, placeOf(shown), shown);
  const gone = () => ({ event: shown.today ? "lift" : "tile", plant, col: shown.col, row: shown.row });
  openDialog(`${boardName(context.view, plant)}: ${kindName(shown.kind)}`, () => [
    target?.event &&
      button(
        `Attack it: needs a ${target.needs}`,
        closing(play, () => target.event),
        { icon: "dice", kind: "primary" },
      ),
    editor(),
    h(
      "div.row.moves",
      {},
      correctButton("It's really this tile", context, tile, { icon: "check", off: !draft.buds }),
      button("It isn't there", closing(play, gone), { icon: "bin" }),
    ),
  ]);
}

function openBud(context, plant, bud) {
  const { play, view } = context;
  const straight = "NS".includes(bud.side) ? "NS" : "EW";
  const { turn, draft, tile, editor } = tileDraft(context, plant, placeOf(bud.faces), { kind: "stem", buds: straight });
  const held = (fit) => {
    const buds = turnBuds(fit.buds, turn);
    return h(
      "button.button.pictured",
      { type: "button", onclick: closing(play, () => fit.event) },
      tileImage({ ...fit, buds }, `Buds at the ${budWords(buds)}:`),
      capital(kindName(fit.kind)),
    );
  };
  const fits = view.plants[plant].fits.filter(at(placeOf(bud.faces)));
  openDialog("Grow a tile here", () => [
    fits.length > 0 && [h("div.row", {}, fits.map(held)), h("h3", {}, "Or another tile")],
    editor(),
    h(
      "div.row.moves",
      {},
      button(
        "Grow it",
        closing(play, () => ({ event: "grow", ...tile() })),
        { icon: "plus", kind: "primary", off: !draft.buds },
      ),
      correctButton("It was there already", context, tile, { off: !draft.buds }),
    ),
  ]);
}
