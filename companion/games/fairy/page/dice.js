// Dice: shown, typed in, rolled on the screen, or put right.

import { attempt, get } from "/static/js/api.js";
import { h, s } from "/static/js/dom.js";
import { amend } from "/static/js/parts/amend.js";
import { button, count, stepper } from "/static/js/parts/controls.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { store } from "/static/js/store.js";
import { once } from "/static/js/taps.js";

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_DICE = 40;
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] }; // on a 3 by 3 grid

export function die(face, placed) {
  const pip = (index) => s("circle", { cx: 11 + (index % 3) * 9, cy: 11 + Math.floor(index / 3) * 9, r: 3.4 });
  return s(
    placed ? "svg" : "svg.die",
    { viewBox: "0 0 40 40", role: "img", "aria-label": `${face}`, ...placed },
    s("rect", { x: 1, y: 1, width: 38, height: 38, rx: 9 }),
    PIPS[face].map(pip),
  );
}

const dieButton = (face, label, onclick, chosen) =>
  h("button.die-button", { type: "button", "aria-label": label, "aria-pressed": chosen, onclick }, die(face));

export const diceRow = (dice) =>
  h(
    "div.row.dice",
    {},
    dice.map((face) => die(face)),
  );

export function diceEntry(context) {
  const { view, play, changing } = context;
  if (changing?.event === "roll") return wholeThrow(context);
  const number = view.attack.to_roll || 1;
  const roll = () =>
    play({
      event: "roll",
      dice: Array.from({ length: number }, () => FACES[Math.floor(Math.random() * FACES.length)]),
    });
  // Throws add up, so each tap can simply be a throw of one die. Two dice may well show the same.
  const typed = (face) =>
    dieButton(face, `I rolled a ${face}`, ({ detail }) => {
      if (detail <= 1 || number + view.attack.dice.length > 1) play({ event: "roll", dice: [face] });
    });
  return [
    h("h3", {}, "Tap each die you rolled"),
    h("div.dice.all-faces", {}, FACES.map(typed)),
    button(`Roll ${count(number, "die", "dice")} here`, once(roll), { icon: "dice" }),
  ];
}

/** A past throw is changed as a whole. */
function wholeThrow({ play, changing, local, remember }) {
  const dice = local.dice ?? changing.dice;
  const faces = (shown, index) =>
    h(
      "div.dice.all-faces",
      { role: "group", "aria-label": `Die ${index + 1}` },
      FACES.map((face) =>
        dieButton(
          face,
          `${face}`,
          () => remember({ dice: dice.map((old, at) => (at === index ? face : old)) }),
          face === shown,
        ),
      ),
    );
  const resize = (number) => remember({ dice: Array.from({ length: number }, (_, index) => dice[index] ?? 1) });
  return [
    h("h3", {}, "What did each die show?"),
    dice.map(faces),
    stepper("Dice", dice.length, resize, { min: 1, max: MOST_DICE }),
    button("That was the throw", () => play({ ...changing, dice }), { kind: "primary" }),
  ];
}

export function lastRoll({ view, play, key }) {
  const { dice, needs, prunes } = view.last_roll;
  const shown = (face, index) =>
    play && key === store.state.key
      ? dieButton(face, `A ${face}. Put it right`, () => correct(dice.length - index))
      : die(face);
  return h(
    "div.row.spread.last-roll",
    {},
    h("div.row.dice", {}, dice.map(shown)),
    h("strong", {}, prunes ? "Pruned!" : `No ${needs} or more`),
  );
}

/** `fromEnd` is 1 for the very last die that was thrown; the dice of one attack may have come in several throws. */
function correct(fromEnd) {
  const change = async (face) => {
    const { story = [], view } = (await attempt(get("history/0"))) ?? {};
    const thrown = story
      .filter((move) => move.event.event === "roll" && !move.skipped)
      .flatMap((move) => move.event.dice.map((_, index) => ({ move, index })));
    const { move, index } = thrown.at(-fromEnd) ?? {};
    const events = move && [
      { ...move.event, dice: move.event.dice.map((old, other) => (other === index ? face : old)) },
    ];
    if (move) amend(view, move.number, events);
  };
  openDialog("What does this die really show?", () =>
    h(
      "div.dice.all-faces",
      {},
      FACES.map((face) => dieButton(face, `${face}`, () => change(face))),
    ),
  );
}
