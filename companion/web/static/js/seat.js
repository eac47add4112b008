// A phone's own seat. It is remembered here too, so that it comes back after a restart or for the next game.

import { post, send } from "./api.js";
import { confirm } from "./parts/dialog.js";
import { go, keep, setting, store } from "./store.js";
import { _ } from "./words.js";

let triedFor = null; // the game for which the seat was last asked back

export function sit(seat) {
  const { key, view, seated } = store.state;
  const take = async (insist) => (await send("phone/seat", { key, seat, insist })) && go("play");
  if (!seated.includes(seat) || view.seat === seat) return take(false);
  const detail = _("That phone will lose its seat, and its hand will be forgotten.");
  confirm(
    _("{name} is already on another phone", { name: view.players[seat].name }),
    detail,
    _("Use this phone instead"),
    () => take(true),
  );
}

export async function standUp() {
  triedFor = store.state.key;
  await send("phone/seat", { key: store.state.key, seat: null });
  keep("seat", null);
}

export async function keepSeat() {
  const { key, view, seated, demo } = store.state;
  if (!view || demo || triedFor === `${key} asking`) return;
  if (view.seat !== null) {
    triedFor = key;
    return keep("seat", { name: view.players[view.seat].name, id: view.id, hand: view.hand });
  }
  const kept = setting("seat", null);
  const seat = view.players.findIndex(({ name }) => name === kept?.name);
  if (triedFor === key || seat < 0 || seated.includes(seat)) return;
  triedFor = `${key} asking`;
  try {
    await post("phone/seat", { key, seat });
    if (kept.id === view.id && kept.hand.length) await post("phone/hand", { hand: kept.hand });
  } catch {
    // Someone else was quicker. The player can choose their name again.
  }
  triedFor = key;
}
