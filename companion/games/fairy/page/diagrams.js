// One for each rule of How to play.

import { artAt, cover, figure, ring, way } from "/static/js/parts/art.js";
import { signed } from "/static/js/words.js";
import { die } from "./dice.js";

const SIDE = 2.1;

/** @param {string} label @param {number} x @param {number} y */
const tile = (label, x, y, turn = 0) => artAt("fairy", label, x, y, { width: SIDE, turn });
/** From the left. @param {number} y @param {string[]} labels */
const row = (y, ...labels) => labels.map((label, at) => tile(label, 1.6 + SIDE * at, y));
/** @param {number} face @param {number} x @param {number} y */
const thrown = (face, x, y) => die(face, { x: x - 0.85, y: y - 0.85, width: 1.7, height: 1.7, class: "thrown" });

export default () => [
  cover(row(4.8, "base:E", "stem:EW"), ring(5.8, 4.8, SIDE), tile("flower:EW", 8.2, 1.8), way([6.8, 1.4], [5.8, 3.4])),
  cover(
    row(2.4, "base:E", "stem:EW", "flower:EW", "stem:EW"),
    ring(5.8, 2.4, 3 * SIDE, SIDE),
    figure(signed(1), 4.2, 5.2),
    figure(signed(1), 7.4, 5.2),
  ),
  cover(row(2.2, "base:E", "stem:EW", "flower:EW"), tile("back", 8.3, 2.2, 45), thrown(2, 4, 5.3), thrown(5, 6, 5.3)),
  cover(
    [
      ["stem:NS", 4],
      ["flower:NS", 5],
      ["leaf:NS", 6],
    ].map(([label, needs], at) => [tile(`${label}`, 2 + 3 * at, 1.4), thrown(Number(needs), 2 + 3 * at, 5.7)]),
    tile("stem:NS", 2, 3.5),
    tile("leaf:NS", 5, 3.5),
    tile("stem:NS", 8, 3.5),
  ),
  cover(
    tile("golden_flower:NS", 2, 2.2),
    tile("golden_thorn:NS", 5, 2.2),
    tile("golden_leaf:NS", 8, 2.2),
    figure("×2", 2, 5.2),
    figure("×2", 5, 5.2),
    thrown(6, 8, 5.2),
  ),
  cover(
    row(2, "base:E", "stem:EW", "rot:W"),
    row(5, "base:E", "flower:EW", "caterpillar:W"),
    figure("✕", 8.4, 2),
    figure(signed(-1), 8.4, 5),
  ),
  cover(tile("flower:NS", 2.8, 2.2), figure("5", 2.8, 5.2), tile("thorn:NS", 7.2, 2.2), figure("12", 7.2, 5.2)),
];
