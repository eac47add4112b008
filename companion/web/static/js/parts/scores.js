// The players and their scores, large enough to read across a room.

import { avatarOf, hasFace } from "./avatars.js";
import { favours } from "./seats.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { signed } from "./amend.js";
import { button, stepper } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const SHORT_NAME = 9; // letters; a longer one needs its initial's room

/** With `correcting`, a tap opens a player: it has a function for the newest `view`, and one to `play`. */
export function scores({ game, view }, correcting) {
  const { winners } = view.id === store.state?.view?.id ? view.shown : view;
  const entry = (player, seat) => {
    const [won, onTurn] = [winners.includes(seat), view.turn === seat && view.players.length > 1];
    const team = store.games[game].page.avatar?.(player);
    const face = [
      (player.avatar || hasFace(player) || (!team && player.name.length <= SHORT_NAME)) && avatarOf(player, seat),
      team,
      h(
        "span.who",
        { style: `--letters: ${player.name.length}` },
        h("strong.name", {}, player.name),
        h("small", {}, player.detail),
        favours(player).length > 0 && h("small.favours", {}, favours(player).join(", ")),
      ),
      h("span.score", {}, player.score, h("span.unseen", {}, " points")),
      (won || onTurn) && h("span.flag", {}, icon(won ? "trophy" : "play"), won ? "Winner" : "To play"),
    ];
    const look = { class: [onTurn && "on-turn", won && "won"] };
    return h(
      "li",
      {},
      correcting
        ? h(
            "button.player",
            { ...look, type: "button", title: "Put this score right", onclick: () => correct(game, seat, correcting) },
            face,
          )
        : h("div.player", look, face),
    );
  };
  return h(
    "ul.scores",
    { "aria-label": "Scores", style: `--players: ${view.players.length}` },
    view.players.map(entry),
  );
}

function correct(game, seat, { view: newest, play }) {
  const opened = newest();
  openDialog(opened.players[seat].name, () => {
    const view = newest();
    if (view?.id !== opened.id) return closeDialog();
    const turn = view.fixes.find(({ event }) => event.event === "turn" && event.player === seat);
    const { score, correction } = view.players[seat];
    const step = (_, by) => play((now) => ({ event: "score", player: seat, score: now.players[seat].score + by }));
    return [
      stepper("Score", score, step, { min: -99 }),
      correction !== 0 &&
        button(`Drop the ${signed(correction)} set by hand`, () => play({ event: "drop_correction", player: seat })),
      store.games[game].page.playerFixes?.(view, seat, play),
      turn && button(turn.label, async () => (await play(turn.event)) && closeDialog()),
    ];
  });
}
