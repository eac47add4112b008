// One for each rule of How to play.

import { artAt, cover, figure, ring, way } from "/static/js/parts/art.js";
import { signed } from "/static/js/words.js";

/** @param {string} label @param {number} x @param {number} y */
const card = (label, x, y, width = 1.8, turn = 0) =>
  artAt("refused", label, x, y, { width, height: 1.39 * width, turn });
/** @param {number[]} parts @param {number} x @param {number} y */
const whale = (parts, x, y, width = 1.8) =>
  parts.map((part) => card(`whale:${part}/3`, x + width * (part - 1), y, width));
const hand = (/** @type {number} */ y) => [3, 4, 5, 6, 7].map((x) => card("back", x, y, 1.6, 7 * (x - 5)));

export default () => [
  cover(card("back", 2.6, 1.7, 1.6), card("fox:1/3", 7.4, 1.7, 1.6), hand(5.3)),
  cover(whale([1, 3], 2.4, 3.5, 2.6), ring(5, 3.5, 2.4, 3.5)),
  cover(
    whale([1, 2, 3], 1.5, 3.5),
    figure(signed(3), 8.2, 2.2),
    card("token", 7.3, 4.9, 1.2),
    figure(signed(6), 8.9, 4.9),
  ),
  cover(
    card("relocate", 1.5, 1.9),
    whale([1, 2], 4, 1.9, 1.4),
    way([6.5, 2], [9, 2]),
    card("reduce", 1.5, 5.1),
    whale([2, 3], 2.6, 5.1, 1.4),
    figure("✕", 7.8, 5.1),
  ),
  cover(whale([1, 2], 3.7, 3.5, 2.6), card("refuse", 5.6, 3.9, 2.3, 24)),
  cover(card("owl:1/2", 2, 4.2), way([2.8, 2.4], [5, 2.4]), card("fox:1/3", 5.4, 4.2), figure("15", 8.3, 3.5)),
];
