// Pieces in the same artwork as the printable kit and the demo.

import { h, s } from "../dom.js";
import { store } from "../store.js";

const FINE = 100; // Chromium rounds an SVG picture's size to whole units, and so draws nothing of a thin stick

/** With `taught`, the family's own picture of the piece is used if there is one. */
function artAddress(game, piece, taught = false) {
  return `/art/${game}?piece=${encodeURIComponent(piece)}${taught ? `&taught=${store.state.edition}` : ""}`;
}

export const artImage = (game, piece, alt = "", taught = false) =>
  h("img.piece", { src: artAddress(game, piece, taught), alt });

/** A piece inside a drawing, with its middle at x, y. */
export function artAt(game, piece, x, y, { width = 1, height = width, turn = 0 } = {}) {
  const place = { x: (-FINE * width) / 2, y: (-FINE * height) / 2, width: FINE * width, height: FINE * height };
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${1 / FINE})`;
  return s("image", { href: artAddress(game, piece), ...place, transform });
}

/** The picture on a game's button. Pieces are placed in a field 10 wide and 7 high. */
export const cover = (...pieces) => s("svg.cover", { viewBox: "0 0 10 7", "aria-hidden": true }, pieces);
