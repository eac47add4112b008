// Tiles or cards that a player shows: privately on their own phone, or openly on the table screen.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { announce } from "../voice.js";
import { button, fileButton } from "./controls.js";
import { icon } from "./icons.js";

const photo = { reading: false };

export function handHeading(context, things, otherwise) {
  return context.seated ? h("h2.row", {}, icon("lock"), `Your ${things}`) : h("h2", {}, otherwise);
}

export function handPhotoButton(context, things) {
  if (!context.seated) return null;
  const onfile = async (file) => {
    set(photo, { reading: true });
    const answer = await send(`phone/hand-photo/${context.game}`, file);
    set(photo, { reading: false });
    if (answer && (await context.setHand(answer.hand)))
      set(store, { cheer: `Found ${answer.hand.length}. Only this phone shows them.` });
  };
  return fileButton(photo.reading ? "Reading…" : `Photo of my ${things}`, onfile, {
    kind: !context.hand.length && "primary",
    icon: "camera",
    capture: "environment",
  });
}

export const without = (hand, index) => hand.filter((_, other) => other !== index);

export function removeButton(context, index, name) {
  const remove = () => {
    context.setHand(without(context.hand, index));
    announce(`Removed ${name}.`);
  };
  return button(`Remove ${name}`, remove, { icon: "close", iconOnly: true, kind: "quiet" });
}
