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

/** A square piece laid on four corners of the camera's picture. */
export function artOn(game, piece, corners) {
  const [[x, y], right, , below] = corners;
  const matrix = [right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y];
  return s("g", { transform: `matrix(${matrix})` }, artAt(game, piece, 0.5, 0.5));
}

/** On a cover: a number or a sign. */
export const figure = (text, x, y) => s("text.figure", { transform: `translate(${x} ${y}) scale(0.1)` }, text);

/** On a cover: a frame round what matters. */
export const ring = (x, y, width, height = width) =>
  s("rect.ring", { x: x - width / 2, y: y - height / 2, width, height, rx: 0.2 });

/** An arrow on a cover, which bows upwards. */
export function way([x1, y1], [x2, y2]) {
  const [length, turn] = [Math.hypot(x2 - x1, y2 - y1), (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
  const d = `M0 0Q${length / 2} ${-length / 3} ${length} 0m-0.85 0.05l0.85 -0.05l-0.3 -0.8`;
  return s("path.way", { d, transform: `translate(${x1} ${y1}) rotate(${turn})` });
}
