// Matchstix in the dashboard: the layout, its legal actions, and which cards match.

import { h } from "/static/js/dom.js";
import { artAt, cover } from "/static/js/parts/art.js";
import { button, note } from "/static/js/parts/controls.js";
import { handHeading, handPhotoButton, removeButton, without } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { store } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { _, list, ngettext, pgettext, sentences } from "/static/js/words.js";
import { cardImage, cardName, cardRow, drawCard, same, scoredCards } from "./cards.js";
import diagrams from "./diagrams.js";
import { layout, marks } from "./layout.js";
import quick from "./quick.js";

/** @typedef {import("./cards.js").Context} Context */
/** @typedef {import("./cards.js").Card} Card */

const KINDS = {
  add: pgettext("action", "add"),
  remove: pgettext("action", "remove"),
  pivot: pgettext("action", "pivot"),
  move: pgettext("action", "move"),
};
const [OPEN_CARDS, MOST_HELD] = [4, 8];

/** @type {import("/static/js/game-page.js").GamePage<import("api").MatchstixView>} */
export default {
  tagline: _("Move the sticks to make the shape on your card."),
  whoStarts: _("The first name starts. Sit clockwise in this order."),
  pile: _("Cards left to draw"),
  keepsHand: true,
  cover: () =>
    cover(
      artAt("matchstix", "card:1:0,0,1,0;0,0,0,1;0,1,1,1;1,1,1,2", 7.3, 3.5, { width: 3.1, height: 4.3, turn: 9 }),
      [
        [3.1, 1.3, 2],
        [2, 2.4, 91],
        [3.1, 3.5, -2],
        [4.2, 4.6, 88],
      ].map(([x, y, turn]) => artAt("matchstix", "stick", x, y, { width: 2.1, turn })),
    ),
  diagrams,

  quick,
  puzzle: _("Lay the sticks as I show you. Can you make the shape on the card, with not one action too many?"),
  pieceName: () => _("The shape to make"),
  hands: { image: cardImage, enter: drawCard },
  meeting: {
    layOut: _("Lay five sticks in any joined shape, with the sixth at the side and one card face up."),
    sees: ({ table: { sticks, spare, cards } }) =>
      sticks.length > 0 &&
      sentences(
        ngettext(
          "I see {count} stick in the shape, and {spare} at the side.",
          "I see {count} sticks in the shape, and {spare} at the side.",
          sticks.length,
          { spare },
        ),
        ngettext("I see {count} card.", "I see {count} cards.", cards.length),
      ),
  },

  marks,
  drawing: layout,
  fixes: scoredCards,

  panel(context) {
    const { view, seated, looking, play } = context;
    const solo = view.players?.length === 1;
    return [
      view.asking && h("div.row.middle.asked-card", {}, view.asking.sticks.length > 0 && cardImage(view.asking)),
      seated && !solo && !view.asking && heldCards(context),
      moveButtons(context, view.buttons, view.asking ? "primary" : null),
      solo && prices(view.free_actions ?? []),
      (looking || solo) && openCards(context),
      !seated && !solo && heldCards(context),
      play && !view.closing && view.actions.length > 0 && h("small", {}, _("Tap a stick to see where it may go.")),
    ];
  },

  teaching: {
    layOut: _("Lay your sticks side by side, with gaps between. Cards are never taught."),
    needed: _("Matchstix needs no teaching. Do this only if the camera misses your sticks."),
    complete: (label) => label === "stick",
    name: () => _("A stick"),
    editor({ picture, change, next }) {
      const agree = () => {
        change("stick");
        next();
      };
      return h(
        "div.row.middle",
        {},
        h("div.face", {}, picture),
        button(_("Yes, that's a stick"), agree, { icon: "check" }),
      );
    },
  },
};

function prices(/** @type {string[]} */ free) {
  const named = (/** @type {boolean} */ isFree) => ({
    actions: list(Object.entries(KINDS).flatMap(([kind, name]) => (free.includes(kind) === isFree ? [name] : []))),
  });
  return note(
    [h("strong", {}, _("Free: {actions}.", named(true))), " ", _("These cost a card: {actions}.", named(false))],
    "bulb",
    "plain",
  );
}

/** Solo's open cards, or with no game those that the camera sees. */
function openCards(/** @type {Context} */ context) {
  const { view, play } = context;
  const change = (/** @type {Card[]} */ cards) =>
    play?.({ event: "cards", cards: cards.map(({ sticks }) => ({ sticks })) });
  const deal = () => {
    const met = [...view.cards, ...view.scored];
    const { house_cards } = /** @type {{house_cards: Card[]}} */ (store.games.matchstix);
    const deck = house_cards.filter((card) => !met.some(({ sticks }) => same(sticks, card.sticks)));
    const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1);
    return change([...view.cards, ...Array.from({ length: OPEN_CARDS - view.cards.length }, draw).flat()]);
  };
  const rows = view.cards.map((card, index) => {
    const label = _("Remove: {piece}", { piece: cardName(card) });
    return cardRow(
      context,
      card,
      play && button(label, () => change(without(view.cards, index)), { icon: "close", iconOnly: true, kind: "quiet" }),
    );
  });
  return [
    h("h2", {}, play ? _("Your open cards") : _("Cards on the table")),
    rows.length ? h("ul.list.cards", {}, rows) : h("p.soft", {}, _("Lay cards face up where the camera can see them.")),
    play &&
      rows.length < OPEN_CARDS &&
      h(
        "div.row.moves",
        {},
        button(_("Deal on the screen"), once(deal), { icon: "sparkle", kind: !rows.length && "primary" }),
        button(_("Draw a card's shape"), () => drawCard((card) => change([...view.cards, card])), { icon: "pencil" }),
      ),
  ];
}

function heldCards(/** @type {Context} */ context) {
  const { view, hand, setHand, seated } = context;
  const rows = view.hand.map((card, index) =>
    cardRow(context, card, removeButton(context, index, cardName(card)), () => seated || setHand(without(hand, index))),
  );
  return [
    handHeading(context, _("Your cards"), _("Does a card match?")),
    rows.length > 0 && h("ul.list.cards", {}, rows),
    h(
      "div.row.moves",
      { key: "hand" },
      handPhotoButton(context),
      button(_("Draw a card's shape"), () => drawCard((card) => setHand([...hand, card])), {
        icon: "pencil",
        off: hand.length >= MOST_HELD,
      }),
    ),
  ];
}
