// One for each rule of How to play.

import { artAt, cover, figure, ring, way } from "/static/js/parts/art.js";
import { signed } from "/static/js/words.js";

const [LEFT, RIGHT] = ["red-blue-yellow-white", "yellow-white-blue-red"];

/** @param {string} name @param {number} x @param {number} y */
const tile = (name, x, y, width = 2.4) => artAt("fyra", name, x, y, { width });
/** @param {number} x @param {number} y */
const start = (x, y) => [tile(LEFT, x, y), tile(RIGHT, x + 2.4, y)];

export default () => [
  cover(
    start(3.8, 2.2),
    tile("team:red", 1.6, 5.4, 1.7),
    [4.2, 6.1, 8].map((x) => tile("back", x, 5.4, 1.6)),
  ),
  cover(
    start(2, 4.6),
    tile("white-red-red-blue", 7.8, 2.2),
    way([6.2, 1.6], [4.8, 3]),
    ring(5, 4.6, 1.2, 2.4),
    ring(7.2, 2.2, 1.2, 2.4),
  ),
  cover(
    tile(LEFT, 2.4, 2.4),
    ring(2.4, 2.4, 2.4),
    figure(signed(0), 2.4, 5.6),
    tile(LEFT, 6.8, 1.9),
    tile("yellow-red-blue-blue", 8, 3.1),
    ring(7.4, 2.5, 1.2),
    figure(signed(1), 7.4, 5.6),
  ),
  cover(start(2, 2.4), tile("blue-blue-red-red", 6.8, 2.4), ring(6.8, 2.4, 2.4), figure(signed(2), 6.8, 5.4)),
  cover(start(2.6, 2.4), ring(2, 1.8, 1.2), ring(4.4, 3, 1.2), tile("team:red", 4, 5.4, 1.7), figure("= 2", 6.6, 5.4)),
  cover(
    [2.6, 5].map((x) => [tile("back", x, 2.4, 2), figure(signed(4), x, 5.2)]),
    tile("team:blue", 8, 2.4, 1.9),
  ),
  cover(
    tile(LEFT, 4.4, 3),
    tile("yellow-red-blue-blue", 5.6, 4.2),
    way([0.8, 3.4], [2.8, 3.4]),
    way([9.2, 3.6], [7.2, 3.6]),
  ),
];
