// Check a card: its pattern turns and slides onto the sticks, and whatever differs is marked.

import { s } from "/static/js/dom.js";
import { drawMark, numberAt } from "/static/js/parts/board.js";
import { button } from "/static/js/parts/controls.js";
import { _ } from "/static/js/words.js";

const shownOf = (cards, { card }) => card ?? Math.max(0, cards.findIndex(Boolean));

export default {
  title: _("Check a card"),
  icon: "check",
  layOut: _("Get the Matchstix sticks and the card into one picture."),

  proof({ cards }, { size, local }) {
    const shown = shownOf(cards, local);
    const numbers = cards.length > 1 && cards.map((card, at) => card && numberAt(at + 1, card.outline[0], size));
    if (!cards[shown]) return numbers;
    const { outline, from, to, turn, scale, same, missing, extra } = cards[shown];
    const journey = `--x: ${from[0] - to[0]}px; --y: ${from[1] - to[1]}px; --turn: ${turn}deg; --scale: ${scale}`;
    return s(
      "g",
      { key: `${shown} ${local.again}` },
      drawMark(outline, "look"),
      s(
        "g.sliding",
        { style: `${journey}; transform-origin: ${to[0]}px ${to[1]}px` },
        same.map((stick) => drawMark(stick, "lay")),
        missing.map((stick) => drawMark(stick, "look")),
      ),
      s(
        "g.differing",
        {},
        extra.map((stick) => drawMark(stick, "remove")),
      ),
      numbers,
    );
  },

  panel: ({ cards = [] }, { local, remember }) =>
    cards.length > 1 &&
    cards.map(
      (card, at) =>
        card &&
        button(
          _("Show card {number} on the sticks", { number: at + 1 }),
          () => remember({ card: at, again: !local.again }),
          {
            "aria-pressed": at === shownOf(cards, local),
          },
        ),
    ),
};
