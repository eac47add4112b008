// Score a plant: each point and thorn is drawn where it comes from, and an end says what it takes to prune it.

import { h, s } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { drawMark, numberAt } from "/static/js/parts/board.js";
import { button, capital, count, note } from "/static/js/parts/controls.js";
import { announce } from "/static/js/voice.js";

const endsOf = (plants) =>
  plants.flatMap(({ ends }, plant) => ends.map((end) => ({ ...end, plant }))).map((end, at) => ({ ...end, at }));

const odds = ({ name, needs, chances }) =>
  `That ${name} needs a ${needs}${needs < 6 ? " or more" : ""}: ` +
  `${chances.map((chance, at) => `${chance}% with ${count(at + 1, "die", "dice")}`).join(", ")}.`;

const choosing = (end, remember) => () => {
  remember({ end: end.at });
  announce(odds(end), true);
};

export default {
  title: "Score a plant",
  icon: "trophy",
  layOut: "Get the whole plant into the picture, with its base.",

  proof({ plants }, { size, local, remember }) {
    const between = (outline, corner) => middleOf([middleOf(outline), outline[corner]]);
    const reasons = ({ base, flowers, thorns, branches }, plant) => [
      branches.map((branch) => [
        s("polyline.branch", { points: branch.join(" ") }),
        numberAt("+1", branch[1], size, "point"),
      ]),
      flowers.map(({ outline, worth }) => numberAt(`+${worth}`, between(outline, 0), size, "point")),
      thorns.map(({ outline, worth }) => numberAt("▲".repeat(worth), between(outline, 0), size, "thorn")),
      plants.length > 1 && numberAt(`Plant ${plant + 1}`, between(base, 2), size * 0.8),
    ];
    const end = (one) => [
      drawMark(one.outline, one.at === local.end ? "look" : "target"),
      s("polygon.to-tap", { points: one.outline.join(" "), onclick: choosing(one, remember) }),
    ];
    return [plants.map(reasons), endsOf(plants).map(end)];
  },

  panel({ plants }, { local, remember }) {
    const ends = endsOf(plants ?? []);
    const label = ({ name, plant }) => (plants.length > 1 ? `Plant ${plant + 1}: ${name}` : capital(name));
    return (
      ends.length > 0 && [
        ends[local.end] ? note(odds(ends[local.end]), "dice") : h("p.soft", {}, "Tap an end to see what prunes it."),
        h(
          "div.row",
          {},
          ends.map((end) => button(label(end), choosing(end, remember), { "aria-pressed": end.at === local.end })),
        ),
      ]
    );
  },
};
