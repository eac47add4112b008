// Help when asked: first a nudge, then the move, then another idea.

import { send } from "../api.js";
import { set, setting, store } from "../store.js";
import { announce } from "../voice.js";
import { _ } from "../words.js";
import { button, call } from "./controls.js";

/** @typedef {import("../game-page.js").Context} Context */

const help = { about: "", hints: /** @type {import("api").HintView[]} */ ([]), index: 0, revealed: false };

const subject = (/** @type {Context} */ { key, view, hand }) => JSON.stringify([key, view.version, view.turned, hand]);
const current = (/** @type {Context} */ context) => (help.about === subject(context) ? help.hints[help.index] : null);

/** By this device's setting, or for a player who was given free hints. @returns {boolean} */
export function helping() {
  const { players = [], seat, turn } = store.state.view ?? {};
  return setting("hints", false) || players.some(({ hints }, at) => hints && at === (seat ?? turn ?? at));
}

export const hintMarks = (/** @type {Context} */ context) => (help.revealed && current(context)?.marks) || [];

export function hintCall(/** @type {Context} */ context) {
  const hint = current(context);
  return hint && call("hint", "bulb", help.revealed ? hint.move : hint.nudge);
}

/** One button throughout, so that the keyboard can press it again and again. */
export function hintButton(/** @type {Context} */ context) {
  const hint = current(context);
  const label = !hint?.move ? _("Hint") : help.revealed ? _("Next hint") : _("Show how");
  return helping() && button(label, () => nextHint(context), { icon: "bulb", key: "hint" });
}

export async function nextHint(/** @type {Context} */ context) {
  const hint = current(context);
  if (hint) return show(help.revealed ? help.index + 1 : help.index, Boolean(hint.move));
  const about = subject(context);
  const answer = await send("game/hints", { key: context.key, hand: context.seated ? [] : context.hand });
  if (!answer) return;
  const none = { nudge: _("There is nothing to suggest just now."), move: "", marks: [], events: [] };
  Object.assign(help, { about, hints: answer.hints.length ? answer.hints : [none] });
  show(0, false);
}

/** @param {number} index @param {boolean} revealed */
function show(index, revealed) {
  set(help, { index: index % help.hints.length, revealed });
  announce(help.hints[help.index][revealed ? "move" : "nudge"], true);
}
