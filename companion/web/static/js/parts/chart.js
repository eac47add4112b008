// Every player's score, move by move. Each line has its own dashes as well as its own colour.

import { h, s } from "../dom.js";
import { paintOf } from "./avatars.js";
import { _, number, sentences } from "../words.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 170, 28, 12];
const DASHES = ["none", "9 6", "1 6", "14 5 1 5", "4 5", "20 6"];

export function scoreChart(story, players, marked) {
  if (!story.length) return null;
  const stroke = (seat) => ({ class: paintOf(players[seat], seat), "stroke-dasharray": DASHES[seat % DASHES.length] });
  const all = story.flatMap((move) => move.scores);
  const [low, high] = [Math.min(0, ...all), Math.max(2, ...all)];
  const x = (index) => LEFT + ((WIDTH - LEFT - EDGE) * index) / Math.max(1, story.length - 1);
  const y = (score) => HEIGHT - EDGE - ((HEIGHT - 2 * EDGE) * (score - low)) / (high - low);
  const level = (score) => [
    s("line.level", { x1: LEFT, x2: WIDTH - EDGE, y1: y(score), y2: y(score) }),
    s("text", { x: LEFT - 7, y: y(score) + 4 }, number(score)),
  ];
  const line = (_player, seat) => [
    s("polyline.run", {
      ...stroke(seat),
      points: story.map((move, index) => `${x(index)},${y(move.scores[seat])}`).join(" "),
    }),
    s("circle", {
      cx: x(story.length - 1),
      cy: y(story.at(-1).scores[seat]),
      r: 5,
      class: paintOf(players[seat], seat),
    }),
  ];
  const key = ({ name }, seat) =>
    h(
      "li",
      {},
      s("svg", { viewBox: "0 0 34 8", "aria-hidden": true }, s("path.run", { d: "M2 4h30", ...stroke(seat) })),
      name,
    );
  const told = players.map(({ name }, seat) =>
    _("{name} went from {first} to {last}.", { name, first: story[0].scores[seat], last: story.at(-1).scores[seat] }),
  );
  return h(
    "figure.chart",
    {},
    s(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": sentences(_("Score chart."), ...told) },
      [low, Math.round((low + high) / 2), high].map(level),
      marked > 0 && s("line.now", { x1: x(marked - 1), x2: x(marked - 1), y1: 2, y2: HEIGHT - 2 }),
      players.map(line),
    ),
    h("ul.row.middle", {}, players.map(key)),
  );
}
