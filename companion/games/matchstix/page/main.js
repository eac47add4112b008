// Matchstix in the dashboard: the layout, its legal actions, and which cards match.

import quick from "./quick.js";
import { h, s } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { artAt, cover, way } from "/static/js/parts/art.js";
import { board } from "/static/js/parts/board.js";
import { button, choices, count, note } from "/static/js/parts/controls.js";
import { handHeading, handPhotoButton, removeButton, without } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { set, store } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { announce } from "/static/js/voice.js";
import { cardImage, cardRow, drawCard, edgesAround, same, scoredCards, stickNamer, stickSpot } from "./cards.js";

const MODES = [
  { value: false, label: "Make an action" },
  { value: true, label: "Put right" },
];

const KINDS = ["add", "remove", "pivot", "move"];
const [OPEN_CARDS, MOST_HELD] = [4, 8];

const mark = (role) => (stick) => ({ place: stick.flat(), role });

const mode = { correctingIn: null }; // the key of a game, so that it never carries over into another
const isCorrecting = ({ key }) => mode.correctingIn === key;

/** One that leads towards the card that is chosen. */
const nextAction = ({ view, local }) =>
  [...view.cards, ...view.hand].find((card) => same(card.sticks, local.card))?.next;

export default {
  tagline: "Move a stick, and spot your shape.",
  whoStarts: "The first name starts. Sit clockwise in this order.",
  howToCorrect: "To change a stick, choose “Put right” under the drawing, and tap it.",
  pile: "Cards left to draw",
  secrets: "cards",
  fixEvents: ["stick", "cards", "points"],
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

  quick,
  puzzle: "Lay the sticks as I show you. Can you make the shape on the card, with not one action too many?",
  pieceName: () => "The shape to make",
  hands: { piece: "card", image: cardImage, enter: drawCard },
  meeting: {
    layOut: "Lay five sticks in any joined shape, with the sixth at the side and one card face up.",
    sees: ({ table: { sticks, spare, cards } }) =>
      sticks.length > 0 &&
      `I see ${count(sticks.length, "stick")} joined, ${spare} at the side, and ${count(cards.length, "card")}.`,
  },
  todo: ({ actions_left }) =>
    cover(
      (actions_left === 2 ? [0.6, 5.4] : [3]).map((x) => [
        artAt("matchstix", "stick", x + 0.5, 3.9, { width: 3.6, turn: 90 }),
        way([x + 1.3, 2], [x + 3.6, 5]),
      ]),
    ),

  marks(context) {
    const { lift, lay } = nextAction(context) ?? { lift: context.local.lifted };
    return [lift && mark("lift")(lift), lay && mark("lay")(lay)].filter(Boolean);
  },

  drawing(context) {
    const { view, play, local, remember } = context;
    const { sticks, spare } = view.table;
    if (!sticks.length && !play) return h("p.nothing-yet", {}, "The sticks will be drawn here.");
    const removal = local.lifted && view.actions.find(({ lift, lay }) => !lay && same(lift, local.lifted));
    const correct = (correcting) => {
      set(mode, { correctingIn: correcting && context.key });
      remember({ lifted: null });
    };
    return [
      board({
        name: "The sticks",
        summary: view.description,
        grid: context.grids[0],
        spots: spots(context),
        marks: context.marks,
        above: () => nextAction(context) && arrow(nextAction(context)),
        least: 3.2,
      }),
      h(
        "div.row.spread",
        {},
        removal && play
          ? button(
              `Take it away${removal.paid ? ", for a card" : ""}`,
              once(() => play(removal.event)),
              { kind: "primary" },
            )
          : h("strong", {}, `${spare} at the side`),
        play && choices("A tap on the drawing will", MODES, isCorrecting(context), correct, { quiet: true }),
      ),
    ];
  },

  panel(context) {
    const { view, seated, looking } = context;
    const solo = view.players?.length === 1;
    return [
      view.asking && h("div.row.middle.asked-card", {}, view.asking.sticks.length > 0 && cardImage(view.asking)),
      seated && !solo && !view.asking && heldCards(context),
      moveButtons(context, view.buttons, view.asking ? "primary" : null),
      solo && prices(view),
      (looking || solo) && openCards(context),
      !seated && !solo && heldCards(context),
      !view.closing && view.actions.length > 0 && h("p.soft", {}, "Tap a stick to see where it may go."),
      !looking && scoredCards(context),
    ];
  },

  afterTheEnd: scoredCards,

  teaching: {
    layOut: "Lay your sticks side by side, with gaps between. Cards are never taught.",
    needed: "Matchstix needs no teaching. Do this only if the camera misses your sticks.",
    complete: (label) => label === "stick",
    name: () => "A stick",
    editor({ picture, change, next }) {
      const agree = () => {
        change("stick");
        next();
      };
      return h(
        "div.row.middle",
        {},
        h("div.face", {}, picture),
        button("Yes, that's a stick", agree, { icon: "check" }),
      );
    },
  },
};

function spots(context) {
  const { view, play, local, remember, looking } = context;
  const { sticks } = view.table;
  const where = stickNamer(sticks);
  if (!play && !looking) return sticks.map((stick) => stickSpot(stick, true));
  if (play && isCorrecting(context)) {
    const toggle = (present) => (stick) =>
      stickSpot(stick, present, `${present ? "Stick" : "Empty"}, ${where(stick)}`, () =>
        play({ event: "stick", stick, present: !present }),
      );
    return [...sticks.map(toggle(true)), ...edgesAround(sticks).map(toggle(false))];
  }
  const lift = (stick) => () => remember({ lifted: same(stick, local.lifted) ? null : stick, card: null });
  const landings = view.actions.filter((action) => action.lay && same(action.lift, local.lifted ?? null));
  return [
    ...sticks.map((stick) =>
      stickSpot(
        stick,
        true,
        `${same(stick, local.lifted) ? "Put back" : "Pick up"} the stick ${where(stick)}`,
        lift(stick),
      ),
    ),
    ...landings.map((action) =>
      stickSpot(
        action.lay,
        false,
        `${action.words}${action.paid ? " Costs a card." : ""}`,
        once(() => (play ? play(action.event) : announce(action.words, true))),
      ),
    ),
  ];
}

function prices({ free_actions }) {
  const paid = KINDS.filter((kind) => !free_actions.includes(kind));
  return note(
    [h("strong", {}, `Free: ${free_actions.join(" and ")}.`), ` To ${paid.join(" or ")} costs a card.`],
    "bulb",
    "plain",
  );
}

/** Solo's open cards, or with no game those that the camera sees. */
function openCards(context) {
  const { view, play } = context;
  const change = (cards) => play({ event: "cards", cards: cards.map(({ sticks }) => ({ sticks })) });
  const remove = (index) =>
    play &&
    button("Remove this card", () => change(without(view.cards, index)), {
      icon: "close",
      iconOnly: true,
      kind: "quiet",
    });
  const deal = () => {
    const met = [...view.cards, ...view.scored];
    const deck = store.games.matchstix.house_cards.filter(
      (card) => !met.some(({ sticks }) => same(sticks, card.sticks)),
    );
    const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1);
    return change([...view.cards, ...Array.from({ length: OPEN_CARDS - view.cards.length }, draw).flat()]);
  };
  return [
    h("h2", {}, play ? "Your open cards" : "Cards on the table"),
    view.cards.length
      ? h(
          "ul.list.cards",
          {},
          view.cards.map((card, index) => cardRow(context, card, remove(index))),
        )
      : h("p.soft", {}, "Lay cards face up where the camera can see them."),
    play &&
      view.cards.length < OPEN_CARDS &&
      h(
        "div.row.moves",
        {},
        button("Deal on the screen", once(deal), { icon: "sparkle", kind: !view.cards.length && "primary" }),
        button("Draw a card's shape", () => drawCard((card) => change([...view.cards, card])), { icon: "pencil" }),
      ),
  ];
}

function heldCards(context) {
  const { view, hand, setHand, seated } = context;
  const scored = (index) => () => seated || setHand(without(hand, index));
  return [
    handHeading(context, "cards", "Check a card"),
    view.hand.length > 0 &&
      h(
        "ul.list.cards",
        {},
        view.hand.map((card, index) =>
          cardRow(context, card, removeButton(context, index, "this card"), scored(index)),
        ),
      ),
    h(
      "div.row.moves",
      {},
      handPhotoButton(context, "cards"),
      button("Draw its shape", () => drawCard((card) => setHand([...hand, card])), {
        icon: "pencil",
        off: hand.length >= MOST_HELD,
      }),
    ),
  ];
}

/** From where a stick lies, or the side, to where it goes, or away. */
function arrow({ lift, lay }) {
  const aside = (stick) => middleOf(stick).map((value, axis) => value - (stick[0][axis] === stick[1][axis] ? 0.55 : 0));
  const [[x1, y1], [x2, y2]] = [lift ? middleOf(lift) : aside(lay), lay ? middleOf(lay) : aside(lift)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  return s("path.arrow", {
    d: `M0.12 0H${length - 0.12}m-0.16 -0.13l0.16 0.13l-0.16 0.13`,
    transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
}
