// Tiles or cards that a player shows: privately on their own phone, or openly on the table screen.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { announce } from "../voice.js";
import { button, fileButton } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const photo = { reading: false };

export function handHeading(context, things, otherwise) {
  return context.seated ? h("h2.row", {}, icon("lock"), `Your ${things}`) : h("h2", {}, otherwise);
}

export function handPhotoButton(context, things) {
  if (!context.seated) return null;
  const look = { kind: !context.hand.length && "primary", icon: "camera", camera: true };
  return fileButton(photo.reading ? "Reading…" : `Photo of my ${things}`, (file) => readHandPhoto(file, things), look);
}

export async function readHandPhoto(file, things) {
  closeDialog();
  set(photo, { reading: true });
  const answer = await send(`phone/hand-photo/${store.state.game}`, file);
  set(photo, { reading: false });
  if (!answer) return;
  const [held, found] = [store.state.view.hand, answer.hand];
  const hold = async (hand) => {
    if (!(await send("phone/hand", { hand }))) return;
    closeDialog();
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
