// Changing a past move: what would follow from it is shown first.

import { send } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { once, tap } from "../taps.js";
import { button, count } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

const MOST_LISTED = 4;

/** Puts events in the place of `moves` moves of the game that `view` shows. Resolves to nothing: the family decides. */
export async function amend(view, number, events, moves = 1) {
  const stored = view.id === store.state.view?.id ? null : view;
  const edit = { number, events, count: moves };
  const change = await send("game/preview", { ...(stored ? { id: view.id } : { key: store.state.key }), ...edit });
  if (!change) return;
  const [was, now] = change.scores;
  const byHand = view.players.flatMap((player, seat) => (player.correction && was[seat] !== now[seat] ? [seat] : []));
  const agree = (dropping) =>
    once(async () => {
      const drops = dropping.map((player) => ({ event: "drop_correction", player }));
      const answers = [tap("edit", edit, stored), !drops.length || tap("play", { events: drops }, stored)];
      if ((await Promise.all(answers)).every(Boolean)) closeDialog();
    });
  const score = ({ name, correction }, seat) =>
    h(
      "li",
      {},
      h("strong.wide", {}, name, byHand.includes(seat) && h("small", {}, `${signed(correction)} was set by hand`)),
      was[seat] === now[seat] ? `stays at ${was[seat]}` : h("strong", {}, `from ${was[seat]} to ${now[seat]}`),
    );
  const later = ({ was, now }) => h("li", {}, h("span", {}, h("small", {}, was), now || "No longer counts."));
  openDialog("This would change", () => [
    h("p", {}, change.made.join(" ") || (events.length ? "The move is put right." : "The move is taken out.")),
    h("ul.list", { "aria-label": "Scores" }, view.players.map(score)),
    change.results[0] !== change.results[1] && h("p.said", {}, change.results[1] || "The game goes on."),
    change.later.length > 0 && [
      h("h3", {}, `${count(change.later.length, "later move comes", "later moves come")} out otherwise`),
      h("ul.list", {}, change.later.slice(0, MOST_LISTED).map(later)),
    ],
    h(
      "div.row",
      {},
      byHand.length > 0 && button("Change it, and drop what was set by hand", agree(byHand), { kind: "primary" }),
      button("Change it", agree([]), { kind: !byHand.length && "primary" }),
      button("Leave it", closeDialog),
    ),
  ]);
}

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
