// A player's picture, for those who can't read their name yet: an animal, or a colour.

import { h, s } from "../dom.js";
import { store } from "../store.js";
import { _ } from "../words.js";

export const COLOURS = ["red", "blue", "amber", "purple", "green", "pink"];
const INK = "#22302e";

const blob = (cx, cy, rx, ry, fill) => s("ellipse", { cx, cy, rx, ry, fill });
const shape = (d, fill) => s("path", { d, fill, "stroke-linejoin": "round", stroke: fill, "stroke-width": 2 });
const stroke = (d) => s("path", { d, fill: "none", stroke: INK, "stroke-width": 1.5, "stroke-linecap": "round" });
const pair = (draw) => [draw(), s("g", { transform: "matrix(-1 0 0 1 48 0)" }, draw())];
const eyes = (x = 18, y = 25) => pair(() => blob(x, y, 1.9, 2.2, INK));
const head = (fill) => blob(24, 28, 15, 13.5, fill);
const snout = () => [blob(24, 30, 2.2, 1.6, INK), stroke("M20 33.5q2 2 4-1q2 3 4 1")];

// Each with the seat colour that goes behind it.
const ANIMALS = {
  cat: [
    1,
    () => [
      pair(() => shape("M10 23L11 9l11 7z", "#f3b45a")),
      head("#f3b45a"),
      eyes(),
      snout(),
      pair(() => stroke("M6 29l8 1M7 34l7-2")),
    ],
  ],
  rabbit: [
    5,
    () => [pair(() => [blob(18, 13, 4, 10.5, "#fff"), blob(18, 12, 1.7, 7, "#f7b6c8")]), head("#fff"), eyes(), snout()],
  ],
  bear: [
    4,
    () => [
      pair(() => blob(12, 16, 5.5, 5.5, "#b9814f")),
      head("#b9814f"),
      blob(24, 32, 7, 5.5, "#ecd2ae"),
      eyes(),
      snout(),
    ],
  ],
  frog: [
    3,
    () => [
      head("#8fd45f"),
      pair(() => [blob(16, 16, 6, 6, "#8fd45f"), blob(16, 16, 3.8, 3.8, "#fff")]),
      eyes(16, 16),
      stroke("M14 30q10 8 20 0"),
    ],
  ],
  owl: [
    2,
    () => [
      pair(() => shape("M10 22L10 10l10 6z", "#d9c3a0")),
      head("#d9c3a0"),
      pair(() => blob(17, 25, 6.3, 6.3, "#fff")),
      eyes(17),
      shape("M22 30h4l-2 5z", "#e8862e"),
    ],
  ],
  pig: [
    0,
    () => [
      pair(() => shape("M10 21L10 11l10 5z", "#ef93ae")),
      head("#fbc3d2"),
      blob(24, 32, 6.5, 4.6, "#ef93ae"),
      pair(() => blob(22, 32, 1, 1.6, INK)),
      eyes(17, 24),
    ],
  ],
  fox: [
    4,
    () => [
      pair(() => shape("M9 23L10 8l12 8z", "#f08a3c")),
      head("#f08a3c"),
      pair(() => shape("M11 29q9 0 13 10q-10 2-13-10z", "#fff")),
      eyes(),
      blob(24, 37, 2.4, 1.8, INK),
    ],
  ],
  panda: [
    0,
    () => [
      pair(() => blob(12, 16, 5.5, 5.5, INK)),
      head("#fff"),
      pair(() => [blob(17, 25, 4, 4.8, INK), blob(17.5, 24.5, 1.3, 1.3, "#fff")]),
      snout(),
    ],
  ],
};

const robot = () => [
  stroke("M24 14V9"),
  blob(24, 8, 2.4, 2.4, "#ffc93c"),
  shape("M11 15h26v22H11z", "#dfe8ee"),
  pair(() => [shape("M8 23h2v6H8z", "#ffc93c"), blob(18, 24, 3, 3, INK)]),
  stroke("M18 32h12"),
];

const NAMES = {
  cat: _("Cat"),
  rabbit: _("Rabbit"),
  bear: _("Bear"),
  frog: _("Frog"),
  owl: _("Owl"),
  pig: _("Pig"),
  fox: _("Fox"),
  panda: _("Panda"),
  red: _("Red"),
  blue: _("Blue"),
  amber: _("Amber"),
  purple: _("Purple"),
  green: _("Green"),
  pink: _("Pink"),
  yellow: _("Yellow"),
  white: _("White"),
  robot: _("Robot"),
};

export const avatarName = (avatar) => NAMES[avatar];

/** Where a game's pieces give each player a colour, no other is offered. */
export const avatarChoices = (withColours) =>
  [...Object.keys(ANIMALS), ...(withColours ? COLOURS : [])].map((value) => ({ value, label: NAMES[value] }));

/**
 * The class that sets a player's one colour: that of their pieces, or else their picture's, or else their seat's.
 * @param {{colour?: string | null, avatar?: string}} player
 */
export function paintOf({ colour, avatar }, seat) {
  const chosen = Object.hasOwn(ANIMALS, avatar) ? ANIMALS[avatar][0] : COLOURS.indexOf(avatar);
  return `paint-${colour ?? COLOURS[chosen < 0 ? seat % COLOURS.length : chosen]}`;
}

/** Unnamed players differ only by their numbers. */
const initial = (name) => name.match(/\b\d$/)?.[0] ?? [...name.toUpperCase()][0];

const hasFace = (player) => Boolean(player.robot) || Object.hasOwn(ANIMALS, player.avatar);

export function avatarOf(player, seat) {
  const face =
    hasFace(player) && s("svg", { viewBox: "0 0 48 48" }, (player.robot ? robot : ANIMALS[player.avatar][1])());
  return h("span.avatar", { class: paintOf(player, seat), "aria-hidden": true }, face || initial(player.name));
}

/** In a game: a player with no face is shown by the piece that stands for their colour, if there is one. */
export function playerPicture(game, player, seat) {
  const team = player.colour && !hasFace(player) && store.games[game].page.team?.(player.colour);
  return team ? h("span.avatar.team", {}, team) : avatarOf(player, seat);
}
