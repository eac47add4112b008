// The players and their scores, large enough to read across a room.

import { h } from "../dom.js";
import { store } from "../store.js";
import { play } from "../taps.js";
import { button, stepper } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

export const initial = (name, seat) =>
  h("span.avatar", { style: `--seat: var(--seat-${seat})`, "aria-hidden": true }, [...name.toUpperCase()][0]);

export function scores({ game, view }, correctable) {
  const entry = (player, seat) => {
    const [won, onTurn] = [view.winners.includes(seat), view.turn === seat && view.players.length > 1];
    const face = [
      store.games[game].page.avatar?.(player) ?? initial(player.name, seat),
      h("span.who", {}, h("strong.name", {}, player.name), h("small", {}, player.detail)),
      h("span.score", {}, player.score, h("span.unseen", {}, " points")),
      (won || onTurn) && h("span.flag", {}, icon(won ? "trophy" : "play"), won ? "Winner" : "To play"),
    ];
    const look = { class: [onTurn && "on-turn", won && "won"] };
    return h(
      "li",
      {},
      correctable
        ? h(
            "button.player",
            { ...look, type: "button", title: "Put this score right", onclick: () => correct(seat) },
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

function correct(seat) {
  const { game, view: opened } = store.state;
  openDialog(opened.players[seat].name, () => {
    const { view } = store.state;
    if (view?.id !== opened.id) return closeDialog();
    const turn = view.fixes.find(({ event }) => event.event === "turn" && event.player === seat);
    return [
      stepper("Score", view.players[seat].score, (score) => play({ event: "score", player: seat, score }), {
        min: -99,
      }),
      store.games[game].page.playerFixes?.(view, seat, play),
      turn && button(turn.label, async () => (await play(turn.event)) && closeDialog()),
    ];
  });
}
