// Teach us to play: the instruction that stands just now.

import { send } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { once } from "../taps.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const instruction = () => store.state.guide?.instruction;

export const coachMarks = () => instruction()?.marks ?? [];
export const teach = (fields) => send("guide", { key: store.state.key, ...fields });

export function coachCall() {
  if (!instruction()) return null;
  const { key, words } = instruction();
  return h(
    "section.call.coach",
    { "aria-label": "How to play" },
    icon("book"),
    h("p", {}, words),
    h(
      "div.row",
      {},
      button(
        "Got it",
        once(() => teach({ done: key })),
        { icon: "check", kind: "primary" },
      ),
      button("Stop teaching", () => teach({ on: false }), { kind: "quiet" }),
    ),
  );
}
