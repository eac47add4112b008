// Re-Fused in the dashboard: each player's pictures, what they lack, and scoring in one tap.

import { h } from "/static/js/dom.js";
import { artAt, cover } from "/static/js/parts/art.js";
import { button, capital, choices, note } from "/static/js/parts/controls.js";
import { closeDialog } from "/static/js/parts/dialog.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { _, list, ngettext } from "/static/js/words.js";
import { areas } from "./areas.js";
import { ACTIONS, cardFace, cardName, chooseCard } from "./cards.js";
import diagrams from "./diagrams.js";
import teaching from "./teaching.js";

/** @typedef {import("./areas.js").Context} Context */

/** @type {import("/static/js/game-page.js").GamePage<import("api").RefusedView>} */
export default {
  tagline: _("Put the pictures back together."),
  whoStarts: _("The most colourfully dressed goes first. Sit clockwise in this order."),
  pile: _("Cards left to draw"),
  photoOfOne: (name) => _("Only {name}'s cards on the table", { name }),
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
  diagrams,
  teaching,
  quick: { title: _("Read the cards"), icon: "eye", layOut: _("Spread them so that none covers another.") },
  hands: {
    image: (label) => cardFace(label),
    enter(onadd) {
      const chosen = (/** @type {string} */ label) => {
        closeDialog();
        onadd(label);
      };
      chooseCard(chosen, Object.keys(ACTIONS));
    },
  },
  meeting: {
    layOut: _("Lay three picture cards face up, with gaps between."),
    sees: (/** @type {import("api").RefusedLook} */ { table }) =>
      table.cards.length > 0 &&
      _("I see these cards: {cards}.", { cards: list(table.cards.map(({ label }) => cardName(label))) }),
  },

  drawing: areas,

  panel(context) {
    const { view, looking, local, remember } = context;
    if (looking) return h("p", {}, view.description);
    if (local.action) return playingAction(context);
    const actions = Object.entries(ACTIONS).map(([action, name]) =>
      h(
        "button.button.pictured",
        { type: "button", onclick: () => remember({ action, picked: [] }) },
        cardFace(action, ""),
        name,
      ),
    );
    return [
      moveButtons(context, view.buttons, "primary"),
      h(
        "h2",
        {},
        _("Score a set"),
        " ",
        h("small", {}, ngettext("{count} point wins", "{count} points win", view.goal)),
      ),
      h("div.set-buttons", {}, moveButtons(context, view.areas[view.turn ?? 0].score_buttons, null)),
      h("h2", {}, _("Play an action card")),
      h("div.row.moves", {}, actions),
    ];
  },

  playerFixes: (view, player, play) => [
    h("h3", {}, _("Score a set")),
    h("div.set-buttons", {}, moveButtons({ play }, view.areas[player].score_buttons, null)),
  ],
};

function playingAction(/** @type {Context} */ { view, play, local, remember }) {
  const { action, picked } = /** @type {{action: string, picked: import("./areas.js").Picked[]}} */ (local);
  const names = view.players.map(({ name }, value) => ({ value, label: name }));
  const destinations = () =>
    picked.map((move) =>
      choices(_("Who gets this card: {card}?", { card: cardName(move.card) }), names, move.to, (to) =>
        remember({ picked: picked.map((one) => (one === move ? { ...one, to } : one)) }),
      ),
    );
  const moving = action === "relocate";
  const event = moving ? { event: action, moves: picked } : { event: action, cards: picked.map(({ card }) => card) };
  const label = moving
    ? ngettext("Move {count} card", "Move {count} cards", picked.length)
    : ngettext("Discard {count} card", "Discard {count} cards", picked.length);
  const task = moving
    ? _("Tap the two cards that move.")
    : action === "reduce"
      ? _("Tap the two cards that are thrown away.")
      : _("Tap a card of the picture that is locked.");
  return [
    h("h2", {}, capital(ACTIONS[action] ?? ACTIONS.refuse)),
    note(task, "hand", "plain"),
    moving && destinations(),
    h(
      "div.row.moves",
      {},
      picked.length > 0 &&
        button(
          label,
          once(() => play?.(event)),
          { kind: "primary" },
        ),
      button(_("Cancel"), () => remember({ action: null, picked: [] })),
    ),
  ];
}
