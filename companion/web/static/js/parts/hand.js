// Tiles or cards that a player shows: privately on their own phone, or openly on the table screen.

import { send } from "../api.js";
import { liveContext } from "../context.js";
import { h } from "../dom.js";
import { go, set, store } from "../store.js";
import { announce } from "../voice.js";
import { button, fileButton } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const photo = { reading: false };

export function handHeading(context, things, otherwise) {
  return context.seated ? h("h2.row", {}, icon("lock"), `Your ${things}`) : h("h2", {}, otherwise);
}

export function handButton(label, things, kind) {
  const look = { kind, icon: "lock", camera: true, key: "hand" };
  return fileButton(photo.reading ? "Reading…" : label, (file) => readHandPhoto(file, things), look);
}

export const handPhotoButton = (context, things) =>
  context.seated && handButton(`Photo of my ${things}`, things, !context.hand.length && "primary");

/** With no seat, the hand stays on this device. */
async function readHandPhoto(file, things) {
  const { game, key } = store.state;
  set(photo, { reading: true });
  const answer = await send(`phone/hand-photo/${game}`, file);
  set(photo, { reading: false });
  if (!answer || key !== store.state.key) return;
  const [held, found] = [liveContext().hand, answer.hand];
  const hold = async (hand) => {
    if (!(await liveContext().setHand(hand))) return;
    closeDialog();
    go("play");
    set(store, { cheer: `Found ${found.length}. Only this phone shows them.` });
  };
  if (!held.length) return hold(found);
  openDialog(`I found ${found.length}, and you have ${held.length} here already`, () =>
    h(
      "div.row",
      {},
      button(`These are all my ${things}`, () => hold(found), { kind: "primary" }),
      button("Add them to the others", () => hold([...held, ...found])),
    ),
  );
}

export const without = (hand, index) => hand.filter((_, other) => other !== index);

export function removeButton(context, index, name) {
  const remove = () => {
    context.setHand(without(context.hand, index));
    announce(`Removed ${name}.`);
  };
  return button(`Remove ${name}`, remove, { icon: "close", iconOnly: true, kind: "quiet" });
}
