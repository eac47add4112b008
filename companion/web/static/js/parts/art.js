// Pieces in the same artwork as the printable kit and the demo.

import { h, s } from "../dom.js";
import { store } from "../store.js";

/** With `taught`, the family's own picture of the piece is used if there is one. */
export function artAddress(game, piece, taught = false) {
  return `/art/${game}?piece=${encodeURIComponent(piece)}${taught ? `&taught=${store.state.edition}` : ""}`;
}

export const artImage = (game, piece, alt = "", taught = false) =>
  h("img.piece", { src: artAddress(game, piece, taught), alt });

/** A piece inside a drawing, with its middle at x, y. */
export function artAt(game, piece, x, y, { width = 1, height = width, turn = 0 } = {}) {
  const place = { x: x - width / 2, y: y - height / 2, width, height };
  return s("image", { href: artAddress(game, piece), ...place, transform: turn ? `rotate(${turn} ${x} ${y})` : null });
}

/** The picture on a game's button. Pieces are placed in a field 10 wide and 7 high. */
export const cover = (...pieces) => s("svg.cover", { viewBox: "0 0 10 7", "aria-hidden": true }, pieces);
