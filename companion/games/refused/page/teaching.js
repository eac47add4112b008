// Naming a Re-Fused card: which picture, and which part of it.

import { h } from "/static/js/dom.js";
import { button, capital, note } from "/static/js/parts/controls.js";
import { ACTIONS, cardFields, cardName, parse, pictureName, spell } from "./cards.js";
import { _, ngettext } from "/static/js/words.js";

/** @type {import("/static/js/game-page.js").Teaching} */
export default {
  required: true,
  layOut: _("Lay some cards face up and upright, in rows with gaps between. The rest can be learnt as they turn up."),
  needed: _(
    "The printed kit is known already. A boxed deck has to be taught: some cards here, and the rest as you play.",
  ),
  complete: (label) => Object.hasOwn(ACTIONS, label) || Boolean(parse(label)?.picture),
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
        note(
          ngettext(
            "The other cards of this picture have {count} dot. Count them again.",
            "The other cards of this picture have {count} dots. Count them again.",
            pictures.get(card.picture),
          ),
        ),
      h(
        "div.row",
        {},
        [...pictures].map(([picture, of]) =>
          button(capital(pictureName(picture)), () => amend({ picture, of }), {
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
          turn && button(_("Turn it upright"), turn, { icon: "turn" }),
          following && button(capital(cardName(following)), settle(following), { kind: "primary" }),
        ),
      ),
      cardFields(card, (changed) => change(spell(changed)), others),
      h("strong", {}, _("Or is it an action card?")),
      h(
        "div.row",
        {},
        Object.entries(ACTIONS).map(([action, name]) =>
          button(name, settle(action), { "aria-pressed": label === action }),
        ),
      ),
    ];
  },
};
