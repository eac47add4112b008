// Naming a Re-Fused card: which picture, and which part of it.

import { h } from "/static/js/dom.js";
import { button, capital, note } from "/static/js/parts/controls.js";
import { cardFields, cardName, parse, spell } from "./cards.js";

const ACTIONS = ["relocate", "reduce", "refuse"];

export default {
  required: true,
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
    const settle = (chosen) => () => {
      change(chosen);
      next();
    };
    const others = (amend) => [
      pictures.has(card.picture) &&
        pictures.get(card.picture) !== card.of &&
        note(`The other cards of this picture have ${pictures.get(card.picture)} dots. Count them again.`),
      h(
        "div.row",
        {},
        [...pictures].map(([picture, of]) =>
          button(capital(picture.replaceAll("_", " ")), () => amend({ picture, of }), {
            "aria-pressed": picture === card.picture,
          }),
        ),
      ),
    ];
    return [
      h(
        "div.row.middle",
        {},
        h("div.face", {}, face),
        h(
          "div.stack",
          {},
          turn && button("Turn it upright", turn, { icon: "turn" }),
          following && button(capital(cardName(following)), settle(following), { kind: "primary" }),
        ),
      ),
      cardFields(card, (changed) => change(spell(changed)), others),
      h("strong", {}, "Or is it an action card?"),
      h(
        "div.row",
        {},
        ACTIONS.map((action) => button(capital(action), settle(action), { "aria-pressed": label === action })),
      ),
    ];
  },
};
