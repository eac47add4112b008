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
  return confirm(view, "edit", { number, events, count: moves });
}

/** In a past game nobody is looking at the table, so an undo is shown first too. */
export const undoPast = (view) => confirm(view, "undo", {});

async function confirm(view, action, edit) {
  const stored = view.id === store.state.view?.id ? null : view;
  const which = stored ? { id: view.id } : { key: store.state.key };
  const change = await send(action === "undo" ? "game/preview-undo" : "game/preview", { ...which, ...edit });
  if (!change) return;
  const [was, now] = change.scores;
  const byHand = view.players.flatMap((player, seat) => (player.correction && was[seat] !== now[seat] ? [seat] : []));
  const agree = (dropping) =>
    once(async () => {
      const drops = dropping.map((player) => ({ event: "drop_correction", player }));
      const answers = [tap(action, edit, stored), !drops.length || tap("play", { events: drops }, stored)];
      if ((await Promise.all(answers)).every(Boolean)) closeDialog();
    });
  const score = ({ name, correction }, seat) =>
    h(
      "li",
      {},
      h("strong.wide", {}, name, byHand.includes(seat) && h("small", {}, `${signed(correction)} was set by hand`)),
      was[seat] === now[seat] ? `stays at ${was[seat]}` : h("strong", {}, `from ${was[seat]} to ${now[seat]}`),
    );
  const later = ({ was, now }) => h("li", {}, h("span", {}, h("small", {}, was), now));
  const dropped = ({ was, why }) => h("li", {}, h("span", {}, h("small", {}, was), `No longer counts. ${why}`));
  const otherwise = change.later.filter(({ now }) => now);
  openDialog("This would change", () => [
    h("p", {}, change.made.join(" ") || (edit.events.length ? "The move is put right." : "The move is taken out.")),
    h("ul.list", { "aria-label": "Scores" }, view.players.map(score)),
    change.results[0] !== change.results[1] && h("p.said", {}, change.results[1] || "The game goes on."),
    change.dropped.length > 0 && [
      h("h3", {}, `${count(change.dropped.length, "later move is", "later moves are")} dropped`),
      h("ul.list", {}, change.dropped.map(dropped)),
    ],
    otherwise.length > 0 && [
      h("h3", {}, `${count(otherwise.length, "later move comes", "later moves come")} out otherwise`),
      h("ul.list", {}, otherwise.slice(0, MOST_LISTED).map(later)),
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
