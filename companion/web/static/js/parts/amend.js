// Changing a past move: what would follow from it is shown first.

import { send } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { once, tap } from "../taps.js";
import { _, ngettext, sentences, signed } from "../words.js";
import { button } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

const MOST_LISTED = 4;

/**
 * Puts events in the place of one move of the game that `view` shows, if the family agrees. The edit names that view's
 * version, so it can't land on another move if the camera has changed the game meanwhile.
 * @param {import("../store.js").View} view @param {number} number @param {object[]} events
 */
export async function amend(view, number, events) {
  const stored = view.id === store.state.view?.id ? null : view;
  /** @type {import("api").EditPreview | undefined} */
  const change = await send("game/preview", {
    ...(stored ? { id: view.id } : { key: store.state.key }),
    number,
    events,
  });
  if (!change) return;
  const [was, now] = change.scores;
  const byHand = view.players.flatMap((player, seat) => (player.correction && was[seat] !== now[seat] ? [seat] : []));
  const agree = (/** @type {number[]} */ dropping) =>
    once(async () => {
      const drops = dropping.map((player) => ({ event: "drop_correction", player }));
      const edited = tap("edit", { number, events, seen: view.version }, stored);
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
  const later = () =>
    change.later
      .slice(0, MOST_LISTED)
      .map((move) => h("li", {}, h("span", {}, h("small", {}, move.was), move.now || _("No longer counts."))));
  openDialog(_("This would change"), () => [
    h(
      "p",
      {},
      sentences(...change.made) || (events.length ? _("The move is put right.") : _("The move is taken out.")),
    ),
    h("ul.list", { "aria-label": _("Scores") }, scores()),
    change.results[0] !== change.results[1] && h("p.said", {}, change.results[1] || _("The game goes on.")),
    change.later.length > 0 && [
      h(
        "h3",
        {},
        ngettext(
          "{count} later move comes out otherwise",
          "{count} later moves come out otherwise",
          change.later.length,
        ),
      ),
      h("ul.list", {}, later()),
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
