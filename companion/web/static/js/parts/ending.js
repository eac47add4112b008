// The end of a game: how each score came about, and another go.

import { h } from "../dom.js";
import { store } from "../store.js";
import { once } from "../taps.js";
import { _, number, signed } from "../words.js";
import { paintOf } from "./avatars.js";
import { scoreChart } from "./chart.js";
import { button, link } from "./controls.js";
import { putOnTable } from "./replacing.js";
import { liveStory } from "./story.js";

/** @typedef {import("../store.js").View} View */

const CONFETTI = 60;

/** @param {string} game @param {string[]} players @param {object} options @param {object[]} seats */
export const playAgain = (game, players, options, seats) => putOnTable(`start/${game}`, { players, options, seats });

export function endingPanel(/** @type {View} */ view) {
  const names = view.players.map(({ name }) => name);
  return [
    h(
      "div.row.moves",
      {},
      !store.state.demo &&
        button(
          _("Play again"),
          once(() => playAgain(view.game, names, view.options, view.seats)),
          { kind: "primary" },
        ),
      view.id && link(_("Save a keepsake"), `#/keep/${view.id}`, { icon: "photo" }),
    ),
    h("h2", {}, _("The scores, move by move")),
    scoreChart(liveStory(), view.players),
  ];
}

export function reckoning(/** @type {View} */ view) {
  const sums = view.players.map((player, seat) => {
    const parts = [
      ...player.score_parts,
      ...(player.head_start
        ? [{ words: _("Head start"), points: (view.lowest_wins ? -1 : 1) * player.head_start }]
        : []),
      ...(player.correction ? [{ words: _("Set by hand"), points: player.correction }] : []),
    ];
    const rest = player.score - parts.reduce((sum, { points }) => sum + points, 0);
    if (rest || !parts.length) parts.unshift({ words: _("Points scored"), points: rest });
    return h(
      "table.sum",
      { class: paintOf(player, seat) },
      h("caption", {}, player.name),
      h(
        "tbody",
        {},
        parts.map(({ words, points }) => h("tr", {}, h("th", { scope: "row" }, words), h("td", {}, signed(points)))),
      ),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, _("Total")), h("td", {}, number(player.score)))),
    );
  });
  return h("section.reckoning", { "aria-label": _("How each score came about"), tabindex: 0 }, sums);
}

export function confetti() {
  // Strides that share no factor with their range scatter the pieces, and the same way on every redraw.
  const pieces = Array.from({ length: CONFETTI }, (_piece, n) =>
    h("i", {
      class: paintOf({}, n),
      style: `left: ${(n * 37) % 100}%; --wait: ${(n * 53) % 17}; --spin: ${((n * 29) % 9) - 4}`,
    }),
  );
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
