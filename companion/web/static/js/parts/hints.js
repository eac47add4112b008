// Help when asked: first a nudge, then the move.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { announce } from "../voice.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { helping } from "./settings.js";

const NONE = { nudge: "There is nothing to suggest just now.", move: "", marks: [] };

const help = { about: "", hints: [], index: 0, revealed: false };

const subject = ({ view, hand }) => JSON.stringify([store.state.key, view.version, hand]);
const current = (context) => (helping() && help.about === subject(context) ? help.hints[help.index] : null);

export const hintMarks = (context) => (help.revealed && current(context)?.marks) || [];

export function hintPanel(context) {
  if (!helping() || context.looking) return null;
  const hint = current(context);
  const more = hint && help.revealed && help.hints.length > 1;
  // One button throughout, so that the keyboard can press it again and again.
  const [label, action] = !hint
    ? ["Hint", () => ask(context)]
    : more
      ? ["Another idea", () => show(help.index + 1, true)]
      : ["Show the move", () => show(help.index, true)];
  return h(
    "div.hint",
    { class: hint && "open" },
    hint && h("p", {}, icon("bulb"), h("span", {}, help.revealed ? hint.move : hint.nudge)),
    button(label, action, { icon: hint ? null : "bulb", off: hint && !more && (help.revealed || !hint.move) }),
  );
}

async function ask(context) {
  const about = subject(context);
  const answer = await send("game/hints", { key: store.state.key, hand: context.seated ? [] : context.hand });
  if (!answer) return;
  Object.assign(help, { about, hints: answer.hints.length ? answer.hints : [NONE] });
  show(0, false);
}

function show(index, revealed) {
  set(help, { index: index % help.hints.length, revealed });
  announce(help.hints[help.index][revealed ? "move" : "nudge"]);
}
