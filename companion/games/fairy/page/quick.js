// Score a plant: each point and thorn is drawn where it comes from, and an end says what it takes to prune it.

import { h, s } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { drawMark, numberAt } from "/static/js/parts/board.js";
import { button, capital, note } from "/static/js/parts/controls.js";
import { announce } from "/static/js/voice.js";
import { needWords } from "./dice.js";
import { _, list, ngettext } from "/static/js/words.js";

const endsOf = (plants) =>
  plants.flatMap(({ ends }, plant) => ends.map((end) => ({ ...end, plant }))).map((end, at) => ({ ...end, at }));

function odds({ name, needs, chances }) {
  const each = chances.map((percent, at) =>
    ngettext("{percent}% with {count} die", "{percent}% with {count} dice", at + 1, { percent }),
  );
  return _("{kind}: {needs}. The chance is {chances}.", {
    kind: capital(name),
    needs: needWords(needs),
    chances: list(each),
  });
}

const choosing = (end, remember) => () => {
  remember({ end: end.at });
  announce(odds(end), true);
};

export default {
  title: _("Score a plant"),
  icon: "trophy",
  layOut: _("Get the whole plant into the picture, with its base."),

  proof({ plants }, { size, local, remember }) {
    const between = (outline, corner) => middleOf([middleOf(outline), outline[corner]]);
    const reasons = ({ base, flowers, thorns, branches }, plant) => [
      branches.map((branch) => [
        s("polyline.branch", { points: branch.join(" ") }),
        numberAt("+1", branch[1], size, "point"),
      ]),
      flowers.map(({ outline, worth }) => numberAt(`+${worth}`, between(outline, 0), size, "point")),
      thorns.map(({ outline, worth }) => numberAt("▲".repeat(worth), between(outline, 0), size, "thorn")),
      plants.length > 1 && numberAt(_("Plant {number}", { number: plant + 1 }), between(base, 2), size * 0.8),
    ];
    const end = (one) => [
      drawMark(one.outline, one.at === local.end ? "look" : "target"),
      s("polygon.to-tap", { points: one.outline.join(" "), onclick: choosing(one, remember) }),
    ];
    return [plants.map(reasons), endsOf(plants).map(end)];
  },

  panel({ plants }, { local, remember }) {
    const ends = endsOf(plants ?? []);
    const label = ({ name, plant }) =>
      plants.length > 1 ? _("Plant {number}: {kind}", { number: plant + 1, kind: name }) : capital(name);
    return (
      ends.length > 0 && [
        ends[local.end] ? note(odds(ends[local.end]), "dice") : h("p.soft", {}, _("Tap an end to see what prunes it.")),
        h(
          "div.row",
          {},
          ends.map((end) => button(label(end), choosing(end, remember), { "aria-pressed": end.at === local.end })),
        ),
      ]
    );
  },
};
