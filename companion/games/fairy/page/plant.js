// One plant, drawn. A tap on an open bud grows there, and one on a target attacks it. In Fix a tap puts a tile right.

import { post } from "/static/js/api.js";
import { h } from "/static/js/dom.js";
import { lastTurn } from "/static/js/geometry.js";
import { artAt } from "/static/js/parts/art.js";
import { paintOf } from "/static/js/parts/avatars.js";
import { badge, board, cellNamer } from "/static/js/parts/board.js";
import { button, capital } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { _, list, ngettext, sentences } from "/static/js/words.js";
import { needWords } from "./dice.js";
import { KINDS, SIDES, tileEditor, tileImage, tileWords, turnBuds } from "./tile.js";

/** @typedef {import("./dice.js").Context} Context */
/** @typedef {import("api").FairyView} View */
/** @typedef {{col: number, row: number}} Placed */

const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const SMALLEST_TAP = 30; // pixels across a tile

const placeOf = (/** @type {Placed} */ { col, row }) => [col, row];
const at = (/** @type {number[]} */ place) => (/** @type {Placed} */ thing) => `${placeOf(thing)}` === `${place}`;

/** @type {(view: View, plant: number) => import("api").PlayerView | undefined} */
const ownerOf = (view, plant) => (view.plants[plant].named ? view.players[plant] : undefined);

/** @param {View} view @param {number} plant */
export function plantName(view, plant) {
  const owner = ownerOf(view, plant);
  return owner ? _("{name}'s plant", { name: owner.name }) : _("Plant {number}", { number: plant + 1 });
}

/** @param {Context} context @param {number} index @param {boolean} alone It is the one plant that is shown, large.
 * @param {() => void} enlarge */
export function plantCard(context, index, alone, enlarge) {
  const { view, play, looking, fixing } = context;
  // A finger can't pick one of such small tiles, so its tap brings the plant closer first.
  const closerFirst =
    (/** @type {() => unknown} */ ontap) => (/** @type {MouseEvent & {currentTarget: Element}} */ click) =>
      !alone && click.detail && click.currentTarget.getBoundingClientRect().width < SMALLEST_TAP ? enlarge() : ontap();
  const plant = view.plants[index];
  const where = cellNamer(plant.tiles.map(placeOf));
  const tiles = plant.tiles.map((tile) => {
    const target = plant.targets.find(at(placeOf(tile)));
    const name = _("{kind}, {place}.", { kind: capital(KINDS[tile.kind]), place: where(placeOf(tile)) });
    const open = fixing
      ? () => fixTile(context, index, tile)
      : (target?.event || tile.today) && (() => playTile(context, index, tile, target));
    return {
      place: placeOf(tile),
      kind: tile.cut_off && "cut-off",
      label: sentences(name, tile.cut_off && _("It is cut off."), target && needWords(target.needs)),
      picture: artAt("fairy", `${tile.kind}:${tile.buds}`, tile.col, tile.row),
      ontap: play && open && closerFirst(open),
    };
  });
  const buds = [...new Map(plant.open_buds.map((bud) => [`${placeOf(bud.faces)}`, bud])).values()].map((bud) => ({
    place: placeOf(bud.faces),
    kind: plant.fits?.some(at(placeOf(bud.faces))) ? "bud fits" : "bud",
    label: _("Open bud {side} of the tile in {place}", { side: SIDES[bud.side], place: where(placeOf(bud)) }),
    ontap: play && closerFirst(() => openBud(context, index, bud)),
  }));
  const marks = context.marks.filter((mark) => mark.plant === index);
  const above = (/** @type {number} */ turn) => [
    marks.map(({ art, place }) => art && artAt("fairy", art, place[0], place[1], { width: 0.85 })),
    view.phase === "night" &&
      plant.targets.map(({ col, row, needs }) => badge(_("{needs}+", { needs }), col, row, turn, null)),
  ];
  const [name, owner] = [plantName(view, index), ownerOf(view, index)];
  const figures = [
    ngettext("{count} point", "{count} points", plant.points),
    ngettext("{count} thorn", "{count} thorns", plant.thorns),
  ];
  return h(
    "div.plant",
    { key: index, class: owner && `owned ${paintOf(owner, index)}` },
    h(
      "div.plant-head",
      {},
      fixing
        ? h(
            "button.owner",
            { type: "button", title: _("Whose plant is this?"), onclick: () => askOwner(context, index) },
            name,
          )
        : h("strong", {}, owner?.name ?? name),
      looking && h("small", {}, list(figures)),
      view.plants.length > 1 &&
        button(alone ? _("Show all plants") : _("Enlarge: {plant}", { plant: name }), enlarge, {
          icon: alone ? "minus" : "plus",
          iconOnly: !alone,
          kind: !alone && "quiet",
        }),
    ),
    board({
      name,
      grid: context.grids[index],
      spots: [...tiles, ...buds],
      marks: [
        ...plant.victory_branches.flat().map((cell) => ({ place: placeOf(cell), size: 0.92, role: "branch" })),
        ...marks,
      ],
      above,
      least: 3.5,
    }),
  );
}

/** @param {Context} context @param {() => object} event */
const closing = ({ play }, event) => once(async () => (await play?.(event())) && closeDialog());

/** @param {Context} context @param {number} plant */
function askOwner(context, plant) {
  const owners = () =>
    context.view.players.map(({ name }, player) =>
      button(
        name,
        closing(context, () => ({ event: "owner", plant, player })),
      ),
    );
  openDialog(_("Whose plant is this?"), () => h("div.row.moves", {}, owners()));
}

/** The dialog shows a tile as the drawing does, which may be turned against the plant's own grid.
 * @param {Context} context @param {number} plant @param {number[]} place @param {import("./tile.js").Tile} tile */
function tileDraft(context, plant, [col, row], { kind, buds }) {
  const turn = lastTurn(plantName(context.view, plant));
  const draft = { kind, buds: turnBuds(buds, turn) };
  const tile = () => ({ plant, col, row, kind: draft.kind, buds: turnBuds(draft.buds, -turn) });
  const { tiles } = context.view.plants[plant];
  const joins = Object.entries(STEPS).find(([side, [right, down]]) =>
    tiles.find(at([col + right, row + down]))?.buds.includes(turnBuds(side, 180)),
  )?.[0];
  const editor = () => tileEditor(draft, (changed) => set(draft, changed), { joins: joins && turnBuds(joins, turn) });
  return { turn, draft, tile, editor };
}

/** @param {string} label @param {Context} context @param {ReturnType<typeof tileDraft>} drafted */
function correctButton(label, { play, grids }, { tile, draft }) {
  const correct = async () => {
    const { plant, col, row, kind, buds } = tile();
    if (!(await play?.({ event: "tile", ...tile() }))) return;
    closeDialog();
    // The correction stands even if the camera can't learn from it.
    if (grids[plant])
      post("teach/fairy/correction", { grid: plant, col, row, label: `${kind}:${buds}` }).catch(() => {});
  };
  return button(label, once(correct), { icon: "check", kind: "primary", off: !draft.buds });
}

/** @param {Context} context @param {number} plant @param {import("api").PlantTile} tile */
const tileTitle = ({ view }, plant, { kind }) =>
  _("{plant}: {kind}", { plant: plantName(view, plant), kind: KINDS[kind] });

/** @param {Context} context @param {number} plant @param {import("api").PlantTile} shown */
function fixTile(context, plant, shown) {
  const drafted = tileDraft(context, plant, placeOf(shown), shown);
  const gone = () => ({ event: shown.today ? "lift" : "tile", plant, col: shown.col, row: shown.row });
  openDialog(tileTitle(context, plant, shown), () => [
    drafted.editor(),
    h(
      "div.row.moves",
      {},
      correctButton(_("It's really this tile"), context, drafted),
      button(_("It isn't there"), closing(context, gone), { icon: "bin" }),
    ),
  ]);
}

/** @param {Context} context @param {number} plant @param {import("api").PlantTile} shown @param {import("api").PlantTarget} [target] */
function playTile(context, plant, shown, target) {
  const attack = target?.event;
  openDialog(tileTitle(context, plant, shown), () => [
    target && h("p", {}, needWords(target.needs)),
    h(
      "div.row.moves",
      {},
      attack &&
        button(
          _("Attack it"),
          closing(context, () => attack),
          { icon: "dice", kind: "primary" },
        ),
      shown.today &&
        button(
          _("Pick it up again"),
          closing(context, () => ({ event: "lift", plant, col: shown.col, row: shown.row })),
          { icon: "hand" },
        ),
    ),
  ]);
}

/** @param {Context} context @param {number} plant @param {import("api").OpenBud} bud */
function openBud(context, plant, bud) {
  const drafted = tileDraft(context, plant, placeOf(bud.faces), {
    kind: "stem",
    buds: "NS".includes(bud.side) ? "NS" : "EW",
  });
  const { turn, draft, tile, editor } = drafted;
  if (context.fixing)
    return openDialog(_("Which tile lies here?"), () => [
      editor(),
      correctButton(_("This tile lies here"), context, drafted),
    ]);
  const fits = context.view.plants[plant].fits?.filter(at(placeOf(bud.faces))) ?? [];
  const held = () =>
    fits.map((fit) => {
      const shown = { kind: fit.kind, buds: turnBuds(fit.buds, turn) };
      return h(
        "button.button.pictured",
        { type: "button", onclick: closing(context, () => fit.event) },
        tileImage(shown, tileWords(shown)),
      );
    });
  openDialog(_("Grow a tile here"), () => [
    fits.length > 0 && [h("div.row", {}, held()), h("h3", {}, _("Or another tile"))],
    editor(),
    button(
      _("Grow it"),
      closing(context, () => ({ event: "grow", ...tile() })),
      { icon: "plus", kind: "primary", off: !draft.buds },
    ),
  ]);
}
