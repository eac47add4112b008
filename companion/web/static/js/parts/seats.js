// On the start screen, what is chosen for one player: a picture, a robot in the seat, and a fair start.

import { h } from "../dom.js";
import { _, ngettext } from "../words.js";
import { avatarChoices, avatarOf } from "./avatars.js";
import { button, choices, stepper, toggle } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @typedef {{robot: number, head_start: number, hints: boolean, avatar: string}} Seat */

/** @type {Seat} */
export const PLAIN_SEAT = { robot: 0, head_start: 0, hints: false, avatar: "" };

const levels = () => [_("A person"), _("Easy robot"), _("Medium robot"), _("Hard robot")];

/** What sets a player apart, in a few words. */
export const favours = (/** @type {Partial<Seat>} */ { robot, head_start, hints }) => [
  ...(robot ? [levels()[robot]] : []),
  ...(head_start ? [ngettext("{count} point head start", "{count} points head start", head_start)] : []),
  ...(hints ? [_("Free hints")] : []),
];

/**
 * @param {{name: string, colour?: string}} player A `colour` is one that the game's pieces give.
 * @param {number} number @param {() => Seat} seat The choices as they stand.
 * @param {(changes: Partial<Seat>) => void} change @param {{mostHeadStart: number, robots: boolean}} allowed
 */
export function chooseSeat(player, number, seat, change, { mostHeadStart, robots }) {
  openDialog(player.name, () => {
    const { robot, head_start, hints, avatar } = seat();
    const pictures = avatarChoices(!player.colour).map((one) => ({
      ...one,
      picture: avatarOf({ ...player, avatar: one.value }, number),
    }));
    const sitters = levels().map((label, value) => ({ value, label }));
    return [
      robots && choices(_("Who sits here?"), sitters, robot, (level) => change({ robot: level })),
      robot > 0
        ? h("p.soft", {}, _("Someone draws for the robot and makes its moves. Its pieces lie face up."))
        : [
            h(
              "div.avatars",
              {},
              choices(_("Picture"), pictures, avatar, (chosen) => change({ avatar: chosen })),
            ),
            toggle(_("Free hints"), hints, (on) => change({ hints: on }), _("A Hint button, on this player's turn.")),
          ],
      mostHeadStart > 0 &&
        stepper(_("Head start"), head_start, (points) => change({ head_start: points }), { max: mostHeadStart }),
      button(_("Done"), closeDialog, { icon: "check", kind: "primary" }),
    ];
  });
}
