// The guided round: the instruction that stands just now.

import { send } from "../api.js";
import { h } from "../dom.js";
import { playing, store } from "../store.js";
import { once } from "../taps.js";
import { _ } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const instruction = () => store.state.guide?.instruction;

export const coachMarks = () => instruction()?.marks ?? [];
export const tellGuide = (/** @type {{on?: boolean, done?: string}} */ fields) =>
  send("guide", { key: store.state.key, ...fields });

export function coachCall() {
  const { key, words, rules } = instruction() ?? {};
  if (!rules) return null;
  return h(
    "section.call.coach",
    { "aria-label": _("The guide") },
    store.games[playing().game].page.diagrams?.()[rules[0]] ?? icon("book"),
    h("p", {}, words),
    h(
      "div.row",
      {},
      button(
        _("Got it"),
        once(() => tellGuide({ done: key })),
        { icon: "check", kind: "primary" },
      ),
      button(_("Stop the guide"), () => tellGuide({ on: false }), { kind: "quiet" }),
    ),
  );
}
