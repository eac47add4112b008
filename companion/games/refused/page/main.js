// Re-Fused in the dashboard: each player's pictures, what they lack, and scoring in one tap.

import { h } from "/static/js/dom.js";
import { artAt, cover, way } from "/static/js/parts/art.js";
import { button, capital, choices, count, note } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { icon } from "/static/js/parts/icons.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { cardFace, cardName, chooseCard, strip } from "./cards.js";
import teaching from "./teaching.js";

const ACTIONS = {
  relocate: "Tap the two cards that move.",
  reduce: "Tap the two cards that are thrown away.",
  refuse: "Tap a card of the picture that is locked.",
};
const CARDS_PER_ACTION = 2;
const REFUSE_WORDS = { locking: "Locked", due: "Pick up", forgotten: "Forgotten" };

export default {
  tagline: "Put the pictures back together.",
  whoStarts: "The most colourfully dressed goes first. Sit clockwise in this order.",
  howToCorrect: "To change a card, tap it in the drawing.",
  pile: "Cards left to draw",
  photoOfOne: "cards on the table",
  fixEvents: ["card"],
  cover: () =>
    cover(
      [
        [2.25, 3.7, -9],
        [5, 3.3, 0],
        [7.75, 3.7, 9],
      ].map(([x, y, turn], index) =>
        artAt("refused", `whale:${index + 1}/3`, x, y, { width: 2.6, height: 3.62, turn }),
      ),
    ),
  teaching,
  quick: { title: "Read the cards", layOut: "Spread them so that none covers another." },
  hands: {
    piece: "card",
    image: (label) => cardFace(label),
    enter: (onadd) =>
      chooseCard((label) => {
        closeDialog();
        onadd(label);
      }, Object.keys(ACTIONS)),
  },
  meeting: {
    layOut: "Lay three picture cards face up, with gaps between.",
    sees: ({ table }) =>
      table.cards.length > 0 && `I see ${table.cards.map(({ label }) => cardName(label)).join("; ")}.`,
  },
  todo: () =>
    cover(
      artAt("refused", "whale:1/3", 7.6, 4.2, { width: 2.9, height: 4.04 }),
      artAt("refused", "whale:2/3", 2.3, 4.3, { width: 2.9, height: 4.04, turn: -10 }),
      way([2.8, 1.6], [6.4, 1.7]),
    ),

  drawing(context) {
    const { view, looking } = context;
    if (!looking)
      return h(
        "div.areas",
        {},
        view.areas.map((_, player) => area(context, player)),
      );
    if (!view.table.cards.length) return h("p.nothing-yet", {}, "The cards will be drawn here.");
    return h(
      "ul.pictures",
      {},
      view.pictures.map((picture) => pictureItem(context, picture)),
      view.action_cards.map((label) => h("li", {}, cardFace(label))),
    );
  },

  panel(context) {
    const { view, looking, local, remember } = context;
    if (looking) return [h("h2", {}, "On the table"), h("ul.list", {}, view.pictures.map(progress))];
    if (local.action) return playingAction(context);
    const start = (action) =>
      h(
        "button.button.pictured",
        { type: "button", onclick: () => remember({ action, picked: [] }) },
        cardFace(action, ""),
        capital(action),
      );
    return [
      moveButtons(context, view.buttons, "primary"),
      h("h2", {}, "Score a set", h("small", {}, ` · ${view.goal} points to win`)),
      h("div.set-buttons", {}, moveButtons(context, view.areas[view.turn ?? 0].score_buttons)),
      h("h2", {}, "Play an action card"),
      h("div.row.moves", {}, Object.keys(ACTIONS).map(start)),
    ];
  },

  playerFixes: (view, player, play) => [
    h("h3", {}, "Score a set"),
    h("div.set-buttons", {}, moveButtons({ play }, view.areas[player].score_buttons)),
  ],
};

function progress({ name, parts, complete }) {
  return h(
    "li",
    {},
    h("strong.wide", {}, capital(name)),
    complete ? "Complete!" : `${parts.filter(({ there }) => there).length} of ${parts.length}`,
  );
}

function area(context, player) {
  const { view, play } = context;
  const { pictures, full, collected } = view.areas[player];
  const { name } = view.players[player];
  const won = collected.map(({ points, double }) => `${points}${double ? " (double)" : ""}`).join(" + ");
  return h(
    "div.area",
    {},
    h(
      "div.area-head",
      {},
      h("strong", {}, name),
      h("small", {}, won && `Collected ${won}`),
      full && h("span.tag", {}, "Full: no new picture"),
      play &&
        button(`Add a card for ${name}`, () => chooseCard((card) => arrive(context, player, card)), {
          icon: "plus",
          iconOnly: true,
          kind: "quiet",
        }),
    ),
    h(
      "ul.pictures",
      {},
      pictures.map((picture) => pictureItem(context, picture, player)),
    ),
  );
}

/** For the player on turn a new card is a move. For anyone else, either the turn has passed or it is a correction. */
async function arrive({ view, play }, player, card) {
  const making = (...events) => once(async () => (await play(...events)) && closeDialog());
  if (player === view.turn) return (await play({ event: "lay", card })) && closeDialog();
  const { name } = view.players[player];
  openDialog(view.turn === null ? "The game is over" : `It is ${view.players[view.turn].name}'s turn`, () =>
    h(
      "div.row",
      {},
      view.turn !== null &&
        button(`No, ${name} is playing now`, making({ event: "turn", player }, { event: "lay", card }), {
          kind: "primary",
        }),
      button(`${name} had laid it before`, making({ event: "card", card, player })),
    ),
  );
}

function pictureItem(context, picture, player) {
  const { play, local, marks } = context;
  const part = ({ label, there }, index) => {
    const face = there
      ? cardFace(label)
      : h("span.card-face.missing", { role: "img", "aria-label": `Missing: ${cardName(label)}` }, index + 1);
    const picked = local.picked?.some(({ card }) => card === label);
    const look = { class: marks.some((mark) => mark.label === label) && "hinted" };
    if (!play) return h("span.part", look, face);
    const onclick = there
      ? () => tapCard(context, player, picture.picture, label)
      : once(() => arrive(context, player, label));
    return h(
      "button.part",
      { ...look, type: "button", "aria-pressed": local.action && there ? picked : null, onclick },
      face,
    );
  };
  const state = picture.refuse
    ? [icon("lock"), REFUSE_WORDS[picture.refuse]]
    : picture.complete && [icon("check"), "Complete"];
  return h(
    "li",
    { key: picture.picture },
    strip(picture.picture, picture.parts.map(part)),
    h("small.row", {}, state || capital(picture.name)),
  );
}

function tapCard(context, owner, picture, card) {
  const { view, play, local, remember } = context;
  if (local.action === "refuse") return play({ event: "refuse", owner, picture });
  if (local.action === "reuse") return play({ event: "reuse", player: local.player, owner, picture });
  if (!local.action) return openCard(context, owner, card);
  const others = local.picked.filter((one) => one.card !== card);
  remember({
    picked:
      others.length < local.picked.length ? others : [...others.slice(1 - CARDS_PER_ACTION), { card, to: view.turn }],
  });
}

function openCard({ view, play, remember }, owner, card) {
  const act = (label, event, attributes) =>
    button(
      label,
      once(async () => (await play(event)) && closeDialog()),
      attributes,
    );
  const refused = view.areas[owner].pictures.some(
    ({ parts, refuse }) => refuse && parts.some(({ label }) => label === card),
  );
  const reuse = ({ name }, player) =>
    button(`${name} moves the Refuse card`, () => {
      remember({ action: "reuse", player, picked: [] });
      closeDialog();
    });
  openDialog(capital(cardName(card)), () => [
    owner === view.turn && act("Discard it", { event: "discard", card }, { kind: "primary" }),
    refused && [h("h3", {}, "Was the Refuse card forgotten?"), h("div.row", {}, view.players.map(reuse))],
    h("h3", {}, "Put it right"),
    h(
      "div.row",
      {},
      view.players.map(
        ({ name }, player) => player !== owner && act(`It's ${name}'s`, { event: "card", card, player }),
      ),
      button("It's another card", () =>
        chooseCard(
          async (real) => (await play({ event: "card", card: real, was: card, player: owner })) && closeDialog(),
        ),
      ),
      act("It isn't there", { event: "card", card, player: null }),
    ),
  ]);
}

function playingAction({ view, play, local, remember }) {
  const { action, picked } = local;
  const names = view.players.map(({ name }, value) => ({ value, label: name }));
  const destination = (move) =>
    choices(`${capital(cardName(move.card))} goes to`, names, move.to, (to) =>
      remember({ picked: picked.map((one) => (one === move ? { ...one, to } : one)) }),
    );
  const event =
    action === "relocate" ? { event: action, moves: picked } : { event: action, cards: picked.map(({ card }) => card) };
  return [
    h("h2", {}, action === "reuse" ? "Refuse" : capital(action)),
    note(ACTIONS[action] ?? ACTIONS.refuse, "hand", "plain"),
    action === "relocate" && picked.map(destination),
    h(
      "div.row.moves",
      {},
      picked.length > 0 &&
        button(
          `${capital(action)} ${count(picked.length, "card")}`,
          once(() => play(event)),
          { kind: "primary" },
        ),
      button("Never mind", () => remember({ action: null, picked: [] })),
    ),
  ];
}
