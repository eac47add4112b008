// The end of a game: confetti, the chart, and another go.

import { get } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { once } from "../taps.js";
import { scoreChart } from "./chart.js";
import { button, link } from "./controls.js";
import { putOnTable } from "./replacing.js";

const CONFETTI = 60;

const ending = { of: "", story: [] };

export const playAgain = (game, players, options, seats) => putOnTable(`start/${game}`, { players, options, seats });

export function endingPanel(context) {
  const { game, view } = context;
  const of = `${store.state.key} ${view.version}`;
  if (ending.of !== of) {
    Object.assign(ending, { of, story: [] });
    get("history/0").then(
      ({ story }) => ending.of === of && set(ending, { story }),
      () => (ending.of = ""),
    );
  }
  const names = view.players.map(({ name }) => name);
  return [
    h("h2", {}, "How it went"),
    scoreChart(ending.story, view.players),
    store.games[game].page.afterTheEnd?.(context),
    h(
      "div.row.moves",
      {},
      !store.state.demo &&
        button(
          "Play again",
          once(() => playAgain(game, names, view.options, view.seats)),
          { kind: "primary" },
        ),
      view.id && link("Something to keep", `#/keep/${view.id}`, { icon: "photo" }),
      link("Other games", "#/"),
    ),
  ];
}

export function confetti() {
  // Strides that share no factor with their range scatter the pieces, and the same way on every redraw.
  const piece = (_, n) =>
    h("i", {
      style: `left: ${(n * 37) % 100}%; background: var(--seat-${n % 6}); --wait: ${(n * 53) % 17}; --spin: ${((n * 29) % 9) - 4}`,
    });
  return h("div.confetti", { "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}
