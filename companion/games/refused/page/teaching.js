// Naming a Re-Fused card: which picture, and which part of it.

import { h } from "/static/js/dom.js";
import { button, capital, choices } from "/static/js/parts/controls.js";
import { cardName, parse } from "./cards.js";

const ACTIONS = ["relocate", "reduce", "refuse"];
const SIZES = [2, 3, 4, 5, 6];
const LONGEST_NAME = 30;

const numbers = (values) => values.map((value) => ({ value, label: value }));
const spell = ({ picture, place, of }) => `${picture}:${place}/${of}`;

export default {
  layOut: "Lay some cards face up and upright, in rows with gaps between. The rest can be learnt as they turn up.",
  needed: "The printable set is known already. A boxed deck can be taught here, or card by card as you play.",
  complete: (label) => ACTIONS.includes(label) || Boolean(parse(label)?.picture),
  name: (label) => capital(cardName(label)),

  editor({ label, previous = "", known, picture: face, change, turn, next }) {
    const card = parse(label) ?? { picture: "", place: 1, of: 3 };
    const before = parse(previous);
    const following = before?.picture && before.place < before.of && spell({ ...before, place: before.place + 1 });
    const pictures = new Map(
      known
        .map(parse)
        .filter(Boolean)
        .map(({ picture, of }) => [picture, of]),
    );
    const amend = (changes) =>
      change(spell({ ...card, ...changes, place: Math.min(changes.place ?? card.place, changes.of ?? card.of) }));
    const settle = (chosen) => () => {
      change(chosen);
      next();
    };
    // A label is one word, and these two signs have a meaning in it.
    const oninput = ({ target }) =>
      amend({ picture: target.value.toLowerCase().replace(/[\s,]/g, "_").replace(/[:/]/g, "") });
    return [
      h(
        "div.row.middle",
        {},
        h("div.face", {}, face),
        h(
          "div.stack",
          {},
          button("Turn it upright", turn, { icon: "turn" }),
          following && button(capital(cardName(following)), settle(following), { kind: "primary" }),
        ),
      ),
      h(
        "label.field",
        {},
        "What is the picture of?",
        h("input", {
          type: "text",
          value: card.picture.replaceAll("_", " "),
          maxlength: LONGEST_NAME,
          autocomplete: "off",
          oninput,
        }),
      ),
      pictures.size > 0 &&
        h(
          "div.row",
          {},
          [...pictures].map(([picture, of]) =>
            button(capital(picture.replaceAll("_", " ")), () => amend({ picture, of }), {
              "aria-pressed": picture === card.picture,
            }),
          ),
        ),
      choices("How many dots?", numbers(SIZES), card.of, (of) => amend({ of })),
      choices("Which dot is marked?", numbers([1, ...SIZES].slice(0, card.of)), card.place, (place) =>
        amend({ place }),
      ),
      h("strong", {}, "Or is it an action card?"),
      h(
        "div.row",
        {},
        ACTIONS.map((action) => button(capital(action), settle(action), { "aria-pressed": label === action })),
      ),
    ];
  },
};
