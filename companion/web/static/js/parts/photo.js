// A photo of the table goes the same way as a camera's frame, so everyone sees it.

import { attempt, post } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { button, fileButton, note } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { readHandPhoto } from "./hand.js";

const photo = { sending: false };

export function photoButton(kind) {
  const onfile = (file) => {
    const { game, view } = store.state;
    return view && store.games[game].page.photoOfOne ? askWhat(file) : sendPhoto(file);
  };
  return fileButton(photo.sending ? "Reading…" : "Take a photo", onfile, { kind, camera: true });
}

async function sendPhoto(file, query = "") {
  const asking = (error) => (error.code === "secret" ? askWhat(file) : Promise.reject(error));
  closeDialog();
  set(photo, { sending: true });
  const answer = await attempt(post(`camera/photo${query}`, file).catch(asking));
  set(photo, { sending: false });
  if (answer) set(store, { notice: answer.why, cheer: answer.why ? "" : "The photo has been read." });
}

/** Some games can take one player's pieces at a time; and a player's own phone may have taken their hand. */
function askWhat(file) {
  const { game, view } = store.state;
  const { photoOfOne, secrets } = store.games[game].page;
  const seated = view.seat !== null;
  const one = ({ name }, player) => button(`${name}'s ${photoOfOne}`, () => sendPhoto(file, `?player=${player}`));
  openDialog("What is in the photo?", () => [
    seated && note("Everyone sees a photo of the table, and it is kept. Nobody has seen this one yet.", "lock"),
    h(
      "div.row",
      {},
      seated &&
        (secrets
          ? button(`My secret ${secrets}`, () => readHandPhoto(file, secrets), { kind: "primary", icon: "lock" })
          : button("My secret hand: throw it away", closeDialog, { icon: "lock" })),
      button("The whole table", () => sendPhoto(file, "?table"), { kind: !seated && "primary" }),
      photoOfOne && view.players.map(one),
    ),
  ]);
}
