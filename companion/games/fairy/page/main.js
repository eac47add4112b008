// Grow Fairy Kingdoms in the dashboard: every plant, the night's targets, and the dice.

import { h } from "/static/js/dom.js";
import { artAt, cover } from "/static/js/parts/art.js";
import { button, capital, stepper } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { handHeading, removeButton } from "/static/js/parts/hand.js";
import { helping } from "/static/js/parts/hints.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { _, list, ngettext, sentences } from "/static/js/words.js";
import diagrams from "./diagrams.js";
import { diceEntry, diceRow, lastRoll, needWords } from "./dice.js";
import { plantCard, plantName } from "./plant.js";
import quick from "./quick.js";
import { KINDS, parse, tileEditor, tileImage, tileWords } from "./tile.js";

/** @typedef {import("./dice.js").Context} Context */

const MOST_HELD = 12;
/** @type {[string, number, number][]} */
const COVER = [
  ["base:N", 5, 5.5],
  ["stem:ESW", 5, 3.5],
  ["flower:NE", 3, 3.5],
  ["leaf:NW", 7, 3.5],
  ["thorn:NS", 3, 1.5],
  ["golden_flower:NS", 7, 1.5],
];

const close = { key: "", plant: 0 }; // the one plant that is shown large, and in which game

/** @type {import("/static/js/game-page.js").GamePage<import("api").FairyView>} */
export default {
  tagline: _("Grow your plant by day, and prune the others by night."),
  whoStarts: _("Sit clockwise in this order."),
  pile: _("Tiles left to draw"),
  photoOfOne: (name) => _("Only {name}'s plant", { name }),
  cover: () => cover(COVER.map(([piece, x, y]) => artAt("fairy", piece, x, y, { width: 2 }))),
  diagrams,

  quick,
  puzzle: _("Lay a small plant as I show you. Can you join three more tiles to it, for the most points?"),
  pieceName: (piece) => tileWords(parse(piece)),
  hands: { image: (tile) => tileImage(tile), enter: enterTile },
  meeting: {
    layOut: _("Lay a base, and join three different tiles to it."),
    sees(/** @type {import("api").FairyLook} */ { plants }) {
      const kinds = plants.flatMap(({ tiles }) => tiles.map(({ kind }) => KINDS[kind]));
      const counted = [...new Set(kinds)].map((piece) =>
        _("{piece} ×{count}", { piece, count: kinds.filter((each) => each === piece).length }),
      );
      return kinds.length > 0 && _("I see these tiles: {tiles}.", { tiles: list(counted) });
    },
    dice: true,
  },

  marks({ view }) {
    const target = view.attack?.target;
    return target ? [{ plant: target.plant, place: [target.col, target.row], role: "target" }] : [];
  },

  drawing(context) {
    const { plants } = context.view;
    if (!plants.length) return h("p.nothing-yet", {}, _("The plants will be drawn here."));
    const alone = close.key === context.key && close.plant < plants.length;
    const cards = plants.map(
      (_plant, plant) =>
        (!alone || plant === close.plant) &&
        plantCard(context, plant, alone, () => set(close, { key: alone ? "" : context.key, plant })),
    );
    return h("div.plants", { class: alone && "alone" }, cards);
  },

  panel(context) {
    const { view, looking, changing } = context;
    if (looking) {
      const { dice } = view.table;
      return [
        h("h2", {}, _("Dice on the table")),
        dice.length ? diceRow(dice) : h("p.soft", {}, _("Roll where the camera can see.")),
      ];
    }
    const [night, round] = [view.phase === "night", { number: view.round }];
    return [
      h(
        "h2",
        {},
        night ? _("Night {number}", round) : _("Day {number}", round),
        " ",
        h("small", {}, ngettext("{count} point wins", "{count} points win", view.goal)),
      ),
      moveButtons(context, view.buttons, "primary"),
      (!view.attack?.prunes || changing?.event === "roll") && diceEntry(context),
      lastRoll(context),
      night && !view.attack?.target && targets(context),
      !night && heldTiles(context),
    ];
  },

  fixes: (context) => [
    stepper(
      _("Day"),
      context.view.round,
      (_day, by) => context.play?.((now) => ({ event: "day", number: now.round + by })),
      { min: 1 },
    ),
    lastRoll(context),
  ],

  teaching: {
    required: true,
    layOut: _("Lay one of each different tile face up, in rows with gaps between."),
    needed: _("The printed kit is known already. A boxed game has to be taught once."),
    complete: (label) => /^.+:.+$/.test(label),
    name: (label) => capital(KINDS[parse(label).kind] ?? _("the back of a tile")),
    editor({ label, picture, change, next }) {
      const tile = parse(label);
      const changed = (/** @type {import("./tile.js").Tile} */ { kind, buds }) => {
        change(`${kind}:${buds}`);
        if (!tile.kind && kind && buds) next();
      };
      return [
        h("p.soft", {}, _("Check the ticks where the stalk reaches the edge, then tap its kind.")),
        tileEditor(tile, changed, { picture }),
      ];
    },
  },
};

function targets(/** @type {Context} */ { view, play }) {
  const rows = view.plants.flatMap((shown, plant) =>
    shown.targets.flatMap(({ event, chance, loses, needs, ...tile }) => {
      if (!event) return [];
      const odds = sentences(
        typeof chance === "number" && _("The chance is {percent}%.", { percent: Math.round(chance * 100) }),
        loses > 0 && ngettext("It would cost {count} point.", "It would cost {count} points.", loses),
      );
      const name = _("{plant}: {kind}", { plant: plantName(view, plant), kind: KINDS[tile.kind] });
      const words = h(
        "span",
        {},
        h("strong", {}, name),
        h("small", {}, needWords(needs)),
        helping() && h("small", {}, odds),
      );
      return [
        h(
          "li",
          { key: `${plant} ${tile.col} ${tile.row}` },
          h("button.pick", { type: "button", onclick: once(() => play?.(event)) }, tileImage(tile, ""), words),
        ),
      ];
    }),
  );
  return rows.length > 0 && [h("h3", {}, _("Choose a target")), h("ul.picks", {}, rows)];
}

function enterTile(/** @type {(tile: import("./tile.js").Tile) => unknown} */ onadd) {
  const draft = { kind: "stem", buds: "NS" };
  const add = () => {
    onadd({ ...draft });
    closeDialog();
  };
  openDialog(_("Enter a tile"), () => [
    tileEditor(draft, (tile) => set(draft, tile)),
    button(_("Add this tile"), once(add), { icon: "check", kind: "primary", off: !draft.buds }),
  ]);
}

function heldTiles(/** @type {Context} */ context) {
  const { hand, setHand } = context;
  const held = hand.map((tile, index) => h("li", {}, tileImage(tile), removeButton(context, index, KINDS[tile.kind])));
  return [
    handHeading(context, _("Your tiles"), _("Where may a tile go?")),
    held.length > 0 && h("ul.row.held", {}, held),
    button(_("Enter a tile"), () => enterTile((tile) => setHand([...hand, tile])), {
      icon: "plus",
      off: hand.length >= MOST_HELD,
    }),
    h("small", {}, _("With no camera, tap an open bud to grow a tile there.")),
  ];
}
