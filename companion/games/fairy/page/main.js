// Grow Fairy Kingdoms in the dashboard: every plant, the night's targets, and the dice.

import quick from "./quick.js";
import { h } from "/static/js/dom.js";
import { artAt, cover, way } from "/static/js/parts/art.js";
import { button, capital, count, note, stepper } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { handHeading, removeButton } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { helping } from "/static/js/parts/settings.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { diceEntry, die, diceRow, lastRoll } from "./dice.js";
import { ownerName, plantCard, targetKey } from "./plant.js";
import { budWords, kindName, tileEditor, tileImage } from "./tile.js";

const MOST_HELD = 12;

const looked = { target: "" }; // with no game, the target that the dice are checked against
const close = { key: null, plant: 0 }; // the one plant that is shown large, and in which game

const targetsOf = (view) =>
  view.plants.flatMap(({ targets }, plant) => targets.map((target) => ({ ...target, plant })));
const parse = (label) => ({ kind: label.split(":")[0], buds: label.split(":")[1] ?? "" });

export default {
  tagline: "Grow by day, and prune by night.",
  whoStarts: "Sit clockwise in this order.",
  howToCorrect: "To change a tile or a die, tap it.",
  pile: "Tiles left to draw",
  photoOfOne: "plant",
  fixEvents: ["tile", "owner"],
  fixes: (view, play) =>
    stepper("Day", view.round, (_, by) => play((now) => ({ event: "day", number: now.round + by })), { min: 1 }),
  cover: () =>
    cover(
      [
        ["base:N", 5, 5.5],
        ["stem:ESW", 5, 3.5],
        ["flower:NE", 3, 3.5],
        ["leaf:NW", 7, 3.5],
        ["thorn:NS", 3, 1.5],
        ["golden_flower:NS", 7, 1.5],
      ].map(([piece, x, y]) => artAt("fairy", piece, x, y, { width: 2 })),
    ),

  quick,
  todo,
  asksInTheRoom: ({ buttons }) => buttons.some(({ event }) => event.event === "youngest"),
  puzzle: "Lay a small plant as I show you. Can you join three more tiles to it, for the most points?",
  pieceName: (piece) => `A ${kindName(parse(piece).kind)} with buds at the ${budWords(parse(piece).buds)}`,
  hands: { piece: "tile", image: (tile) => tileImage(tile), enter: enterTile },
  meeting: {
    layOut: "Lay a base, and join three different tiles to it.",
    sees({ plants }) {
      const kinds = plants.flatMap(({ tiles }) => tiles.map(({ kind }) => kindName(kind)));
      const counted = (kind) => count(kinds.filter((each) => each === kind).length, kind, kind === "leaf" ? "leaves" : undefined);
      return kinds.length > 0 && `I see ${[...new Set(kinds)].map(counted).join(", ")}.`;
    },
    dice: ({ dice }) => dice.length > 0 && `I see ${dice.join(" and ")}.`,
  },

  marks({ view, looking }) {
    const target = looking ? targetsOf(view).find((one) => targetKey(one) === looked.target) : view.attack?.target;
    return target ? [{ plant: target.plant, place: [target.col, target.row], role: "target" }] : [];
  },

  drawing(context) {
    const { plants } = context.view;
    if (!plants.length) return h("p.nothing-yet", {}, "The plants will be drawn here.");
    const chooseTarget = (target) => set(looked, { target: targetKey(target) });
    const alone = close.key === context.key && close.plant < plants.length;
    const card = (_, plant) =>
      (!alone || plant === close.plant) &&
      plantCard(context, plant, {
        chooseTarget,
        alone,
        enlarge: () => set(close, { key: !alone && context.key, plant }),
      });
    return h("div.plants", { class: alone && "alone" }, plants.map(card));
  },

  panel(context) {
    const { view, looking } = context;
    if (looking) return lookPanel(context);
    const night = view.phase === "night";
    return [
      h("h2", {}, `${night ? "Night" : "Day"} ${view.round}`, h("small", {}, ` · ${view.goal} points to win`)),
      moveButtons(context, view.buttons, "primary"),
      view.attack?.target && (!view.attack.prunes || context.changing?.event === "roll") && diceEntry(context),
      view.last_roll && lastRoll(context),
      night && !view.attack?.target && targets(context),
      !night && heldTiles(context),
    ];
  },

  teaching: {
    required: true,
    layOut: "Lay one of each different tile face up, in rows with gaps between.",
    needed: "The printable set is known already. A boxed game has to be taught once.",
    complete: (label) => /^.+:.+$/.test(label),
    name: (label) => capital(kindName(parse(label).kind)),
    editor({ label, picture, change, next }) {
      const tile = parse(label);
      const changed = ({ kind, buds }) => {
        change(`${kind}:${buds}`);
        if (!tile.kind && kind && buds) next();
      };
      return [
        h("p.soft", {}, "Check the ticks where the stalk reaches the edge, then tap its kind."),
        tileEditor(tile, changed, { picture }),
      ];
    },
  },
};

function targetRow(view, target, attributes) {
  const facts = [
    Number.isFinite(target.chance) && `${Math.round(target.chance * 100)}% chance`,
    target.loses > 0 && `costs them ${count(target.loses, "point")}`,
  ];
  const words = h(
    "span",
    {},
    h("strong", {}, `${ownerName(view, target.plant)}: ${kindName(target.kind)}`),
    h("small", {}, [`Needs a ${target.needs}`, ...(helping() ? facts : [])].filter(Boolean).join(" · ")),
  );
  return h(
    "li",
    { key: targetKey(target) },
    h("button.pick", { type: "button", ...attributes }, tileImage(target, ""), words),
  );
}

function targets({ view, play }) {
  const open = targetsOf(view).filter((target) => target.event);
  const row = (target) => targetRow(view, target, { onclick: once(() => play(target.event)) });
  return open.length > 0 && [h("h3", {}, "Choose a target"), h("ul.picks", {}, open.map(row))];
}

function lookPanel({ view }) {
  const all = targetsOf(view);
  const chosen = all.find((target) => targetKey(target) === looked.target);
  const verdict =
    chosen &&
    view.dice.length > 0 &&
    (chosen.prunes
      ? note("These dice prune it!", "check", "good")
      : note("These dice don't prune it.", "close", "plain"));
  const row = (target) =>
    targetRow(view, target, {
      "aria-pressed": target === chosen,
      onclick: () => set(looked, { target: targetKey(target) }),
    });
  return [
    h("h2", {}, "Dice on the table"),
    view.dice.length ? diceRow(view.dice) : h("p.soft", {}, "Roll where the camera can see."),
    h("div.if-any", { role: "status" }, verdict),
    all.length > 0 && [h("h2", {}, "Choose a target"), h("ul.picks", {}, all.map(row))],
  ];
}

function enterTile(onadd) {
  const draft = { kind: "stem", buds: "NS" };
  const add = () => {
    onadd({ ...draft });
    closeDialog();
  };
  openDialog("Enter a tile", () => [
    tileEditor(draft, (tile) => set(draft, tile)),
    button("That's my tile", once(add), { icon: "check", kind: "primary", off: !draft.buds }),
  ]);
}

/** Growing, marking a target, throwing so many dice, or taking the target off. */
function todo({ phase, attack }) {
  const tile = (piece, x, y) => artAt("fairy", piece, x, y, { width: 2.8 });
  if (phase === "day") return cover(tile("base:N", 7.3, 5.2), tile("flower:NS", 2.3, 3.6), way([3.4, 1.6], [7.2, 3]));
  if (!attack?.target)
    return cover(tile("flower:NS", 7.3, 2.4), tile("stem:NS", 7.3, 5.2), way([1.5, 3.4], [5.4, 2.4]));
  if (attack.prunes) return cover(tile(`${attack.target.kind}:${attack.target.buds}`, 3, 4), way([4.8, 3], [9, 2.4]));
  const dice = Math.min(attack.to_roll || 1, 6);
  const side = dice > 3 ? 2.6 : Math.min(4, 8.6 / dice);
  const corner = (at) => ({
    x: 5 + side * ((at % 3) - Math.min(dice, 3) / 2),
    y: 3.5 + side * (Math.floor(at / 3) - (dice > 3 ? 1 : 0.5)),
  });
  return cover(
    Array.from({ length: dice }, (_, at) =>
      die(attack.target.needs, { ...corner(at), width: side, height: side, class: "thrown" }),
    ),
  );
}

function heldTiles(context) {
  const { hand, setHand } = context;
  const enter = () => enterTile((tile) => setHand([...hand, tile]));
  return [
    handHeading(context, "tiles", "Where can a tile go?"),
    hand.length > 0 &&
      h(
        "ul.row.held",
        {},
        hand.map((tile, index) =>
          h("li", {}, tileImage(tile), removeButton(context, index, `the ${kindName(tile.kind)}`)),
        ),
      ),
    button("Enter a tile", enter, { icon: "plus", off: hand.length >= MOST_HELD }),
    h("small", {}, "With no camera, tap an open bud to grow a tile there."),
  ];
}
