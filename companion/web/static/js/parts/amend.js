// Changing a past move: what would follow from it is shown first.

import { send } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { once, tap } from "../taps.js";
import { _, ngettext, sentences, signed } from "../words.js";
import { button } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

const MOST_LISTED = 4;

/** @typedef {import("../store.js").View} View */

/** Puts events in the place of one move of the game that `view` shows, if the family agrees.
 * @param {View} view @param {number} number @param {object[]} events */
export const amend = (view, number, events) => confirm(view, "edit", { number, events });

/** In a past game nobody is looking at the table, so an undo is shown first too. */
export const undoPast = (/** @type {View} */ view) => confirm(view, "undo", {});

/**
 * The tap names the view's version, so it can't land on another move if the camera has changed the game meanwhile.
 * @param {View} view @param {"edit" | "undo"} action @param {{number?: number, events?: object[]}} edit
 */
async function confirm(view, action, edit) {
  const stored = view.id === store.state.view?.id ? null : view;
  const which = stored ? { id: view.id } : { key: store.state.key };
  /** @type {import("api").EditPreview | undefined} */
  const change = await send(action === "undo" ? "game/preview-undo" : "game/preview", { ...which, ...edit });
  if (!change) return;
  const [was, now] = change.scores;
  const byHand = view.players.flatMap((player, seat) => (player.correction && was[seat] !== now[seat] ? [seat] : []));
  const agree = (/** @type {number[]} */ dropping) =>
    once(async () => {
      const drops = dropping.map((player) => ({ event: "drop_correction", player }));
      const edited = tap(action, { ...edit, seen: view.version }, stored);
      if ((await Promise.all([edited, !drops.length || tap("play", { events: drops }, stored)])).every(Boolean))
        closeDialog();
    });
  const scores = () =>
    view.players.map(({ name, correction }, seat) =>
      h(
        "li",
        {},
        h(
          "strong.wide",
          {},
          name,
          byHand.includes(seat) && h("small", {}, _("{points} was set by hand", { points: signed(correction) })),
        ),
        was[seat] === now[seat]
          ? _("stays at {score}", { score: was[seat] })
          : h("strong", {}, _("from {old} to {new}", { old: was[seat], new: now[seat] })),
      ),
    );
  /** @param {string} was @param {string} now */
  const row = (was, now) => h("li", {}, h("span", {}, h("small", {}, was), now));
  const [{ dropped }, otherwise] = [change, change.later.filter(({ now }) => now)];
  openDialog(_("This would change"), () => [
    h(
      "p",
      {},
      sentences(...change.made) || (edit.events?.length ? _("The move is put right.") : _("The move is taken out.")),
    ),
    h("ul.list", { "aria-label": _("Scores") }, scores()),
    change.results[0] !== change.results[1] && h("p.said", {}, change.results[1] || _("The game goes on.")),
    dropped.length > 0 && [
      h("h3", {}, ngettext("{count} later move is dropped", "{count} later moves are dropped", dropped.length)),
      h(
        "ul.list",
        {},
        dropped.map(({ was, why }) => row(was, sentences(_("No longer counts."), why))),
      ),
    ],
    otherwise.length > 0 && [
      h(
        "h3",
        {},
        ngettext("{count} later move comes out otherwise", "{count} later moves come out otherwise", otherwise.length),
      ),
      h(
        "ul.list",
        {},
        otherwise.slice(0, MOST_LISTED).map(({ was, now }) => row(was, now)),
      ),
    ],
    h(
      "div.row",
      {},
      byHand.length > 0 && button(_("Change it, and drop what was set by hand"), agree(byHand), { kind: "primary" }),
      button(_("Change it"), agree([]), { kind: !byHand.length && "primary" }),
      button(_("Leave it as it is"), closeDialog),
    ),
  ]);
}
