// The table screen as it is read from across the room: whose turn it is, and one drawing of what to do.

import { h } from "../dom.js";
import { choose, setting, store } from "../store.js";
import { avatarOf, colourOf } from "./avatars.js";
import { button } from "./controls.js";
import { moveButtons } from "./moves.js";
import { picture } from "./picture.js";
import { isMarking } from "./robots.js";

/** It needs a camera that follows the game, since it has nothing to tap a move in with. */
export function roomIsOffered() {
  const { host, view, camera, demo } = store.state;
  return Boolean(host && view && !view.shown.over && camera.source && !demo && view.seat === null);
}

export function inTheRoom() {
  const { camera, reading } = store.state;
  return roomIsOffered() && setting("room", true) && !(camera.fault && !reading);
}

export const roomButton = () =>
  inTheRoom()
    ? button("Everything else", () => choose("room", false), { icon: "more" })
    : roomIsOffered() &&
      !setting("room", true) &&
      button("Big view", () => choose("room", true), { icon: "eye", iconOnly: true });

export function roomStage(context) {
  const { game, view, marks } = context;
  const { camera, reading } = store.state;
  const { page } = store.games[game];
  const player = view.players[view.turn];
  const pointing = marks.length > 0 || camera.question || camera.foul || camera.fault || isMarking();
  const unseen = view.move_count === 0 && reading?.status !== "ok";
  const who = player
    ? [avatarOf(player, view.turn), page.avatar?.(player)]
    : view.players.map((each, seat) => avatarOf(each, seat));
  const offered = view.closing ? [view.closing] : view.asking || page.asksInTheRoom?.(view) ? view.buttons : [];
  return h(
    "div.room-stage",
    {},
    h(
      "div.whose",
      {
        class: !player && "everyone",
        style: player && `--seat: ${colourOf(player, view.turn)}`,
        role: "img",
        "aria-label": player ? `${player.name} is to play` : "Everyone plays",
      },
      who,
    ),
    h(
      "div.todo",
      {},
      pointing || unseen ? picture(marks) : h("div.drawn", { "aria-hidden": true }, page.todo(view)),
      moveButtons(context, offered, "primary big"),
    ),
  );
}
