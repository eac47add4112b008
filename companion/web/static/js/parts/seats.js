// On the start screen, what is chosen for one player: a picture, a robot in the seat, and a fair start.

import { h } from "../dom.js";
import { set } from "../store.js";
import { AVATARS, avatarOf } from "./avatars.js";
import { button, capital, choices, count, stepper, toggle } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

const LEVELS = ["A person", "Easy robot", "Medium robot", "Hard robot"];

export const PLAIN_SEAT = { robot: 0, head_start: 0, hints: false, avatar: "" };

/** What sets a player apart, in a few words. */
export const favours = ({ robot, head_start, hints }) =>
  [robot && LEVELS[robot], head_start && `${count(head_start, "point")} head start`, hints && "Free hints"].filter(
    Boolean,
  );

/** `seat()` gives the choices as they stand, and `changes` takes what is changed. */
export function chooseSeat(name, number, seat, changes, mostHeadStart) {
  const picture = (value) => ({ value, label: capital(value), picture: avatarOf({ name, avatar: value }, number) });
  openDialog(name, () => {
    const { robot, head_start, hints, avatar } = seat();
    const levels = LEVELS.map((label, value) => ({ value, label }));
    return [
      mostHeadStart > 0 && choices("Who sits here?", levels, robot, (level) => set(changes, { robot: level })),
      robot > 0
        ? h("p.soft", {}, "Someone draws for the robot and makes its moves. Its pieces lie face up.")
        : [
            h(
              "div.avatars",
              {},
              choices("Picture", AVATARS.map(picture), avatar, (chosen) => set(changes, { avatar: chosen })),
            ),
            toggle("Free hints", hints, (on) => set(changes, { hints: on }), "A Hint button, on this player's turn."),
          ],
      mostHeadStart > 0 &&
        stepper("Head start", head_start, (points) => set(changes, { head_start: points }), { max: mostHeadStart }),
      button("Done", closeDialog, { icon: "check", kind: "primary" }),
    ];
  });
}
