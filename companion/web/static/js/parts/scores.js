// The players and their scores, large enough to read across a room, each in their own colour.

import { h } from "../dom.js";
import { store } from "../store.js";
import { _, list, ngettext, number, signed } from "../words.js";
import { paintOf, playerPicture } from "./avatars.js";
import { button, fitted, stepper } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";
import { favours } from "./seats.js";

/** @typedef {import("../store.js").View} View */
/** @typedef {{view: () => View | null, play: import("../game-page.js").Play}} Fixing  The newest view, and a way to play on it. */

/** @param {View} view @param {Fixing | false} [fixing] A tap then opens a player. */
export function scores(view, fixing) {
  const { winners } = view.id === store.state.view?.id ? view.shown : view;
  const entries = view.players.map((player, seat) => {
    const [won, onTurn] = [winners.includes(seat), view.turn === seat && view.players.length > 1];
    const face = [
      playerPicture(view.game, player, seat),
      h(
        "span.who",
        {},
        h("strong.name", { style: fitted(player.name) }, player.name),
        h("small", {}, player.detail),
        h("small.favours", {}, list(favours(player))),
      ),
      h("span.score", { "aria-hidden": true }, number(player.score)),
      h("span.unseen", {}, ngettext("{count} point", "{count} points", player.score)),
      (won || onTurn) && h("span.flag", {}, icon(won ? "trophy" : "play"), won ? _("Winner") : _("To play")),
    ];
    const look = { class: [paintOf(player, seat), onTurn && "on-turn", won && "won"] };
    const title = _("Put {name}'s score right", { name: player.name });
    return h(
      "li",
      {},
      fixing
        ? h("button.player", { ...look, type: "button", title, onclick: () => correct(view, seat, fixing) }, face)
        : h("div.player", look, face),
    );
  });
  return h(
    "ul.scores",
    { "aria-label": _("Scores"), style: `--players: ${entries.length}`, class: entries.length > 3 && "many" },
    entries,
  );
}

/** @param {View} opened @param {number} seat @param {Fixing} fixing */
function correct(opened, seat, { view: newest, play }) {
  openDialog(opened.players[seat].name, () => {
    const view = newest();
    if (!view || view.id !== opened.id) return closeDialog();
    const turn = view.fixes.find(({ event }) => event.event === "turn" && event.player === seat);
    const { score, correction } = view.players[seat];
    return [
      stepper(
        _("Score"),
        score,
        (_value, by) => play((now) => ({ event: "score", player: seat, score: now.players[seat].score + by })),
        { min: -Infinity, max: Infinity },
      ),
      correction !== 0 &&
        button(_("Drop the {points} set by hand", { points: signed(correction) }), () =>
          play({ event: "drop_correction", player: seat }),
        ),
      store.games[view.game].page.playerFixes?.(view, seat, play),
      turn && button(turn.label, async () => (await play(turn.event)) && closeDialog()),
    ];
  });
}
