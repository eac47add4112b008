// Three ways to hold a camera over a table with what every home has.

import { h, s } from "../dom.js";
import { _ } from "../words.js";

const box = (x, y, width, height, fill, rx = 3) => s("rect", { x, y, width, height, rx, fill });
const shape = (d, attributes) => s("path", { d, ...attributes });
const sight = (x, y, from, to) => shape(`M${x} ${y}L${from} 140H${to}z`, { fill: "#ffc93c", opacity: 0.38 });

function phone(x, y, degrees) {
  const body = [box(0, 0, 66, 8, "#2b2f3a", 4), box(53, 7, 9, 4, "#2b2f3a", 2), box(6, -1, 54, 3, "#8fd3ff", 1.5)];
  return s("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, body);
}

function scene(piecesAt, ...things) {
  const colours = ["#e2553a", "#2f74d0", "#f5b800", "#ffffff", "#e2553a"];
  const pieces = colours.map((colour, index) => box(piecesAt + index * 13, 134, 12, 6, colour, 1.5));
  return s(
    "svg.guide-picture",
    { viewBox: "0 0 240 160", "aria-hidden": true },
    things,
    pieces,
    box(0, 140, 240, 20, "#c99560", 0),
  );
}

function book([x, width, colour], index) {
  const y = 124 - index * 16;
  return [box(x, y, width, 15.5, colour), box(x + 7, y + 4, width - 7, 7.5, "#fff8ea", 1)];
}

const BOOKS = [
  [14, 76, "#17695c"],
  [19, 68, "#e2553a"],
  [15, 72, "#2f74d0"],
  [21, 67, "#f5b800"],
  [17, 70, "#8a5bb8"],
  [20, 68, "#17695c"],
];

const WAYS = [
  {
    title: _("On a stack of books"),
    text: _("Lay the phone on top with its camera over the edge. One more book holds it down."),
    picture: () =>
      scene(
        102,
        sight(113, 45, 94, 180),
        BOOKS.map(book),
        phone(56, 35, 0),
        box(26, 20, 60, 14, "#e2553a"),
        box(33, 24, 53, 6, "#fff8ea", 1),
      ),
  },
  {
    title: _("From a shelf"),
    text: _("Let the camera peep over the edge, with something heavy on the other end."),
    picture: () =>
      scene(
        88,
        sight(119, 42, 56, 184),
        box(0, 0, 12, 140, "#a9b4ae", 0),
        box(12, 40, 92, 8, "#a8743f", 1),
        shape("M12 48h34L12 78z", { fill: "#8a5c30" }),
        phone(62, 31, 0),
        box(64, 6, 26, 24, "#2f74d0"),
        box(64, 13, 26, 10, "#fff8ea", 0),
      ),
  },
  {
    title: _("On a tall glass"),
    text: _("Stand an empty glass on a box, and rest the phone across it, looking down."),
    picture: () =>
      scene(
        96,
        sight(97, 46, 88, 176),
        box(24, 112, 60, 28, "#e2553a"),
        box(22, 108, 64, 9, "#b93d27"),
        shape("M42 44h40l-7 64H49z", {
          fill: "#bfe4f5",
          stroke: "#5f9fbd",
          "stroke-width": 2,
          "stroke-linejoin": "round",
        }),
        shape("M51 53l4 44", { stroke: "#fff", "stroke-width": 3, "stroke-linecap": "round" }),
        phone(39, 35, 0),
      ),
  },
];

export const placingGuide = () =>
  h(
    "ul.guide",
    {},
    WAYS.map((way) => h("li", {}, way.picture(), h("div", {}, h("h3", {}, way.title), h("p", {}, way.text)))),
  );
