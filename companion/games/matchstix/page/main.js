// Matchstix in the dashboard: the layout, its legal actions, and which cards match.

import { h } from "/static/js/dom.js";
import { artAt, cover } from "/static/js/parts/art.js";
import { board } from "/static/js/parts/board.js";
import { button, capital, choices, count } from "/static/js/parts/controls.js";
import { handHeading, handPhotoButton, removeButton, without } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { cardImage, cardRow, drawCard, edgesAround, same, stickNamer, stickSpot } from "./cards.js";

const MODES = [
  { value: false, label: "Make an action" },
  { value: true, label: "Put right" },
];

const mode = { correcting: false };

const mark = (role) => (stick) => ({ place: stick.flat(), role });

export default {
  tagline: "Move a stick, and spot your shape.",
  whoStarts: "The first name starts. Sit clockwise in this order.",
  howToCorrect: "To change a stick, choose “Put right” under the drawing, and tap it.",
  pile: "Cards left to draw",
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

  marks({ view, local }) {
    const missed =
      [...view.cards, ...view.hand].find((card) => same(card.sticks, local.card)) ??
      (view.last_claim?.matches === false && view.last_claim);
    const action = view.actions.find(({ words }) => words === local.action);
    if (action)
      return [action.lift && mark("lift")(action.lift), action.lay && mark("lay")(action.lay)].filter(Boolean);
    if (local.lifted) return [mark("lift")(local.lifted)];
    return missed ? [...missed.extra.map(mark("remove")), ...missed.missing.map(mark("restore"))] : [];
  },

  drawing(context) {
    const { view, play, local, remember } = context;
    const { sticks, spare } = view.table;
    if (!sticks.length && !play) return h("p.nothing-yet", {}, "The sticks will be drawn here.");
    const removal = local.lifted && view.actions.find(({ lift, lay }) => !lay && same(lift, local.lifted));
    const correct = (correcting) => {
      set(mode, { correcting });
      remember({ lifted: null });
    };
    return [
      board({
        name: "The sticks",
        summary: view.description,
        grid: context.grids[0],
        spots: spots(context),
        marks: context.marks,
        least: 3.2,
      }),
      h(
        "div.row.spread",
        {},
        removal && play
          ? button(
              "Take it away",
              once(() => play(removal.event)),
              { kind: "primary" },
            )
          : h("strong", {}, `${spare} at the side`),
        play && choices("A tap on the drawing will", MODES, mode.correcting, correct, { quiet: true }),
      ),
    ];
  },

  panel(context) {
    const { view, seated, looking } = context;
    const solo = view.players?.length === 1;
    return [
      view.asking && h("div.row.middle.asked-card", {}, view.asking.sticks.length > 0 && cardImage(view.asking)),
      seated && !view.asking && heldCards(context),
      moveButtons(context, view.buttons, view.asking ? "primary" : null),
      (looking || solo) && openCards(context),
      !seated && !solo && heldCards(context),
      view.actions.length > 0 && legalActions(context),
    ];
  },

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

function spots({ view, play, local, remember }) {
  const { sticks } = view.table;
  const where = stickNamer(sticks);
  if (!play) return sticks.map((stick) => stickSpot(stick, true));
  if (mode.correcting) {
    const toggle = (present) => (stick) =>
      stickSpot(stick, present, `${present ? "Stick" : "Empty"}, ${where(stick)}`, () =>
        play({ event: "stick", stick, present: !present }),
      );
    return [...sticks.map(toggle(true)), ...edgesAround(sticks).map(toggle(false))];
  }
  const lift = (stick) => () => remember({ lifted: same(stick, local.lifted) ? null : stick, action: null });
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
        action.words,
        once(() => play(action.event)),
      ),
    ),
  ];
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
  return [
    h("h2", {}, "Cards on the table"),
    view.cards.length
      ? h(
          "ul.list.cards",
          {},
          view.cards.map((card, index) => cardRow(context, card, remove(index))),
        )
      : h("p.soft", {}, "Lay a card face up where the camera can see it."),
    play && button("Draw a card's shape", () => drawCard((card) => change([...view.cards, card])), { icon: "pencil" }),
  ];
}

function heldCards(context) {
  const { view, hand, setHand } = context;
  return [
    handHeading(context, "cards", "Check a card"),
    view.hand.length > 0 &&
      h(
        "ul.list.cards",
        {},
        view.hand.map((card, index) => cardRow(context, card, removeButton(context, index, "this card"))),
      ),
    h(
      "div.row.moves",
      {},
      handPhotoButton(context, "cards"),
      button("Draw its shape", () => drawCard((card) => setHand([...hand, card])), { icon: "pencil" }),
    ),
  ];
}

function legalActions({ view, play, local, remember }) {
  const row = (action) =>
    h(
      "li",
      { key: action.words },
      h(
        "button.pick",
        {
          type: "button",
          "aria-pressed": local.action === action.words,
          onclick: () => remember({ action: action.words, lifted: null }),
        },
        action.words,
        action.paid && " Costs a card.",
      ),
      play &&
        local.action === action.words &&
        button(
          "Do this",
          once(() => play(action.event)),
          { kind: "primary" },
        ),
    );
  const kinds = Object.entries(view.action_counts).map(([kind, number]) =>
    h("li", {}, h("strong", {}, number), capital(kind)),
  );
  return [
    h("h2", {}, "What is allowed"),
    h("ul.kinds", {}, kinds),
    h(
      "details",
      {},
      h("summary", {}, `Show all ${count(view.actions.length, "action")}`),
      h("ol.picks", {}, view.actions.map(row)),
    ),
  ];
}
