// One for each rule of How to play.

import { artAt, cover, figure, ring, way } from "/static/js/parts/art.js";
import { signed } from "/static/js/words.js";

const HOOK = [
  [0, 0, 1, 0],
  [0, 0, 0, 1],
  [0, 1, 1, 1],
  [1, 1, 1, 2],
];
const line = (/** @type {number} */ length) => Array.from({ length }, (_stick, x) => [x, 0, x + 1, 0]);

/** @param {number[][]} shape @param {number} x @param {number} y Of its first joint. */
const sticks = (shape, x, y, step = 1.7) =>
  shape.map(([x0, y0, x1, y1]) =>
    artAt("matchstix", "stick", x + (step * (x0 + x1)) / 2, y + (step * (y0 + y1)) / 2, {
      width: 0.92 * step,
      turn: x0 === x1 ? 90 : 0,
    }),
  );
/** @param {number} x @param {number} y */
const card = (x, y, name = "back", width = 1.7) => artAt("matchstix", name, x, y, { width, height: 1.39 * width });
const face = (/** @type {number[][]} */ shape) => `card:1:${shape.join(";")}`;
const FOUR_PLACES = [2, 4, 6, 8];

export default () => [
  cover(
    sticks(line(5), 0.75, 1.2),
    sticks(line(1), 7.5, 2.6),
    FOUR_PLACES.map((x) => card(x, 5)),
  ),
  cover(
    sticks([...line(2), [2, 0, 2, 1]], 1, 2.4, 2.6),
    ring(7.5, 2.4, 2.4, 0.6),
    way([6.6, 4.8], [8.6, 3]),
    figure("×2", 2.4, 5.4),
  ),
  cover(
    sticks(HOOK, 1.4, 0.8),
    figure("✓", 2.4, 5.8),
    sticks(HOOK.slice(0, 2), 5.8, 0.8),
    artAt("matchstix", "stick", 8.2, 3.4, { width: 1.6, turn: 50 }),
    figure("✕", 7.4, 5.8),
  ),
  cover(sticks(HOOK, 1, 1.6, 1.9), figure("=", 4.8, 3.5), card(7.6, 3.5, face(HOOK), 3)),
  cover(
    [1.3, 3.2, 5.1].map((x) => card(x, 5)),
    ring(7, 5, 1.7, 2.36),
    card(8.4, 1.7),
    way([7, 1.4], [6.4, 3.4]),
  ),
  cover(
    ring(2, 3.5, 1.9, 2.6),
    figure("0", 2, 3.5),
    way([3.6, 3], [5.8, 3]),
    card(7.6, 2.6, face(HOOK), 2.2),
    figure(signed(1), 7.6, 5.6),
  ),
  cover(
    sticks(line(4), 1.6, 1.3),
    FOUR_PLACES.map((x, at) => card(x, 4.6, face([...line(3), [at, 0, at, 1]]))),
  ),
];
