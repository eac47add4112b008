// Dice: what they must beat; and shown, typed in, rolled on the screen, or put right.

import { attempt, get } from "/static/js/api.js";
import { h, s } from "/static/js/dom.js";
import { amend } from "/static/js/parts/amend.js";
import { button, stepper } from "/static/js/parts/controls.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { once } from "/static/js/taps.js";
import { _, ngettext, number } from "/static/js/words.js";

/** @typedef {import("/static/js/game-page.js").Context<import("api").FairyView>} Context */

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_DICE = 40;
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // on a 3 by 3 grid

/** @param {number} face @param {object} [placed] Its attributes inside a drawing. */
export function die(face, placed) {
  const pips = PIPS[face - 1].map((at) =>
    s("circle", { cx: 11 + (at % 3) * 9, cy: 11 + Math.floor(at / 3) * 9, r: 3.4 }),
  );
  const look = { viewBox: "0 0 40 40", role: "img", "aria-label": number(face), ...placed };
  return s(placed ? "svg" : "svg.die", look, s("rect", { x: 1, y: 1, width: 38, height: 38, rx: 9 }), pips);
}

/** @param {number} face @param {string} label @param {(click: MouseEvent) => unknown} onclick @param {object} [attributes] */
const dieButton = (face, label, onclick, attributes) =>
  h("button.die-button", { type: "button", "aria-label": label, onclick, ...attributes }, die(face));

export const diceRow = (/** @type {number[]} */ dice) =>
  h(
    "div.row.dice",
    {},
    dice.map((face) => die(face)),
  );

export const needWords = (/** @type {number} */ needs) =>
  needs < 6 ? _("It takes a {needs} or more", { needs }) : _("It takes a 6");

export function diceEntry(/** @type {Context} */ context) {
  const { view, play, changing } = context;
  if (!view.attack?.target) return null;
  if (changing?.event === "roll") return wholeThrow(context, changing);
  const { needs } = view.attack.target;
  const count = view.attack.to_roll || 1;
  const several = count + view.attack.dice.length > 1;
  const roll = () =>
    play?.({
      event: "roll",
      dice: Array.from({ length: count }, () => FACES[Math.floor(Math.random() * FACES.length)]),
    });
  // Throws add up, so each tap can simply be a throw of one die. Two dice may well show the same.
  const typed = FACES.map((face) =>
    dieButton(
      face,
      _("I rolled a {face}", { face }),
      ({ detail }) => (detail <= 1 || several) && play?.({ event: "roll", dice: [face] }),
      { class: face >= needs && "enough" },
    ),
  );
  return [
    h("p.to-beat", {}, needWords(needs)),
    h("div.dice.all-faces", { role: "group", "aria-label": _("Tap each die you rolled") }, typed),
    h("small", {}, _("With no camera, tap each die that you rolled.")),
    button(ngettext("Roll {count} die on the screen", "Roll {count} dice on the screen", count), once(roll), {
      icon: "dice",
    }),
  ];
}

/** A past throw is changed as a whole. @param {Context} context @param {Record<string, any>} changing */
function wholeThrow({ play, local, remember }, changing) {
  /** @type {number[]} */
  const dice = local.dice ?? changing.dice;
  const rows = dice.map((shown, index) =>
    h(
      "div.dice.all-faces",
      { role: "group", "aria-label": _("Die {number}", { number: index + 1 }) },
      FACES.map((face) =>
        dieButton(face, number(face), () => remember({ dice: dice.map((old, at) => (at === index ? face : old)) }), {
          "aria-pressed": face === shown,
        }),
      ),
    ),
  );
  const resize = (/** @type {number} */ length) =>
    remember({ dice: Array.from({ length }, (_die, index) => dice[index] ?? 1) });
  return [
    h("h3", {}, _("What did each die show?")),
    rows,
    stepper(_("Dice"), dice.length, resize, { min: 1, max: MOST_DICE }),
    button(_("That was the throw"), () => play?.({ ...changing, dice }), { kind: "primary" }),
  ];
}

export function lastRoll(/** @type {Context} */ { view, fixing }) {
  if (!view.last_roll) return null;
  const { dice, needs, prunes } = view.last_roll;
  const shown = dice.map((face, index) =>
    fixing ? dieButton(face, _("This die is no {face}", { face }), () => correct(dice.length - index)) : die(face),
  );
  return h(
    "div.row.spread.last-roll",
    {},
    h("div.row.dice", {}, shown),
    h("strong", {}, prunes ? _("Pruned!") : _("No {needs} or more", { needs })),
  );
}

/** `fromEnd` is 1 for the very last die that was thrown; the dice of one attack may have come in several throws. */
function correct(/** @type {number} */ fromEnd) {
  const change = async (/** @type {number} */ face) => {
    /** @type {import("api").Story | undefined} */
    const told = await attempt(get("history/0"));
    const thrown = (told?.story ?? [])
      .filter((move) => move.event.event === "roll" && !move.skipped)
      .flatMap((move) => {
        const dice = /** @type {number[]} */ (move.event.dice);
        return dice.map((_die, index) => ({ move, dice: dice.map((old, at) => (at === index ? face : old)) }));
      });
    const one = thrown.at(-fromEnd);
    if (told && one) amend(told.view, one.move.number, [{ ...one.move.event, dice: one.dice }]);
  };
  openDialog(_("What does this die really show?"), () =>
    h(
      "div.dice.all-faces",
      {},
      FACES.map((face) => dieButton(face, number(face), () => change(face))),
    ),
  );
}
