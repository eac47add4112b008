// Tiles or cards that a player shows: privately on their own phone, or openly on the table screen.

import { send } from "../api.js";
import { liveContext } from "../context.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { announce } from "../voice.js";
import { _, ngettext } from "../words.js";
import { button, fileButton } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

/** @typedef {import("../game-page.js").Context} Context */

const photo = { reading: false };

/** @param {Context} context @param {string} own On a player's own phone. @param {string} otherwise */
export const handHeading = (context, own, otherwise) =>
  context.seated ? h("h2.row", {}, icon("lock"), own) : h("h2", {}, otherwise);

/** On any device of a player's own. With no seat, the hand stays on that device. */
export function handPhotoButton(/** @type {Context} */ { seated, hand, key }) {
  if ((store.state.host && !seated) || key !== store.state.key) return null;
  const look = { kind: seated && !hand.length && "primary", icon: "lock", camera: true, key: "hand" };
  return fileButton(photo.reading ? _("Reading…") : _("Photograph my secret hand"), readHandPhoto, look);
}

async function readHandPhoto(/** @type {File} */ file) {
  const { game, key } = store.state;
  set(photo, { reading: true });
  const answer = await send(`phone/hand-photo/${game}`, file);
  set(photo, { reading: false });
  if (!answer || key !== store.state.key) return;
  const [held, found] = [liveContext().hand, answer.hand];
  const hold = async (/** @type {unknown[]} */ hand) => {
    if (!(await liveContext().setHand(hand))) return;
    closeDialog();
    set(store, {
      cheer: ngettext(
        "Found {count}. Only this phone shows it.",
        "Found {count}. Only this phone shows them.",
        found.length,
      ),
    });
  };
  if (!held.length) return hold(found);
  openDialog(_("I found {found}, and you have {held} here already", { found: found.length, held: held.length }), () =>
    h(
      "div.row",
      {},
      button(_("This is my whole hand"), () => hold(found), { kind: "primary" }),
      button(_("Add them to the others"), () => hold([...held, ...found])),
    ),
  );
}

/** @template T @param {T[]} hand @param {number} index */
export const without = (hand, index) => hand.filter((_piece, other) => other !== index);

/** @param {Context} context @param {number} index @param {string} piece Its name. */
export function removeButton(context, index, piece) {
  const remove = () => {
    context.setHand(without(context.hand, index));
    announce(_("Removed: {piece}.", { piece }), true);
  };
  return button(_("Remove: {piece}", { piece }), remove, { icon: "close", iconOnly: true, kind: "quiet" });
}
