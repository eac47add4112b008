// The moves that the rules offer just now, as buttons.

import { h } from "../dom.js";
import { once } from "../taps.js";
import { button } from "./controls.js";

/** @param {{play?: import("../game-page.js").Play}} context @param {string | null} kind */
export function moveButtons({ play }, offered, kind = "") {
  if (!play || !offered?.length) return null;
  return h(
    "div.row.moves",
    {},
    offered.map(({ label, event }) =>
      button(
        label,
        once(() => play(event)),
        { kind, key: label },
      ),
    ),
  );
}
