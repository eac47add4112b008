// The score pad: a row for each round, the last throw, and large keys.

import { h, s } from "/static/js/dom.js";
import { cover } from "/static/js/parts/art.js";
import { button, choices } from "/static/js/parts/controls.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { _, number } from "/static/js/words.js";

/** @typedef {import("/static/js/game-page.js").Context} Context */

const MOST_DIGITS = 6;
const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // of nine places, row by row

/** @param {number} face */
const die = (face, place = {}) =>
  s("svg.pad-die", { viewBox: "0 0 4 4", role: "img", "aria-label": number(face), ...place }, [
    s("rect", { width: 4, height: 4, rx: 0.7 }),
    [...PIPS[face - 1]].map((at) => s("circle", { cx: 1 + (+at % 3), cy: 1 + Math.floor(+at / 3), r: 0.36 })),
  ]);

function drawing(/** @type {Context} */ { view }) {
  const { players = [], rounds = [] } = /** @type {import("api").PadView} */ (view);
  const cell = (/** @type {number | null} */ points) => h("td", {}, points !== null && number(points));
  const rows = rounds.map((row, at) => h("tr", {}, h("th", { scope: "row" }, number(at + 1)), row.map(cell)));
  const heads = [_("Round"), ...players.map(({ name }) => name)].map((name) => h("th", { scope: "col" }, name));
  const dice = view.table.dice.map((/** @type {number} */ face) => die(face));
  return h("div.pad", {}, h("div.row", {}, dice), rows.length > 0 && h("table", {}, h("tr", {}, heads), rows.reverse()));
}

function panel(/** @type {Context} */ context) {
  const { view, play, local, remember, changing } = context;
  if (!play || view.turn === null) return false;
  const { digits = "", minus = false, player = changing?.player ?? view.turn } = local;
  const points = (minus ? -1 : 1) * Number(digits || view.total);
  const type = (/** @type {string} */ typed) => remember({ digits: typed.replace(/\D/g, "").slice(0, MOST_DIGITS) });
  const digit = (/** @type {string} */ key) => button(number(+key), () => type(digits + key), { key });
  const names = /** @type {import("api").PadView} */ (view).players.map(({ name }, value) => ({ value, label: name }));
  const enter = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (digits || view.total) play({ event: "points", player, points });
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember({ minus: target.value.includes("-") });
    type(target.value);
  };
  const field = { value: (minus ? "-" : "") + digits, placeholder: view.total || "", inputmode: "none", oninput };
  return h("form.pad-keys", { onsubmit: enter }, [
    names.length > 1 && choices(_("Points for"), names, player, (chosen) => remember({ player: chosen })),
    h("input", { type: "text", "aria-label": _("Points"), autocomplete: "off", ...field }),
    button(_("Rub out"), () => type(digits.slice(0, -1)), { icon: "back", iconOnly: true }),
    [..."12345"].map(digit),
    button(_("Minus"), () => remember({ minus: !minus }), { icon: "minus", iconOnly: true, "aria-pressed": minus }),
    [..."67890"].map(digit),
    button(_("Add {points}", { points }), null, { type: "submit", kind: "primary pad-wide", off: !digits && !view.total }),
    button(_("Next"), once(() => play({ event: "next" })), { kind: "pad-wide" }),
    moveButtons(context, !changing && view.buttons),
  ]);
}

/** @type {import("/static/js/game-page.js").GamePage} */
export default {
  tagline: _("A score pad that calls the dice."),
  cover: () => cover(die(5, { x: 1.4, y: 1, width: 3.4, height: 3.4 }), die(2, { x: 5.2, y: 2.6, width: 3.4, height: 3.4 })),
  drawing,
  panel,
  takesDice: true,
};
