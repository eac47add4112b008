// A photo of the table goes the same way as a camera's frame, so everyone sees it. On a guest's phone, the button
// that takes a photo says whether it is one.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { button, fileButton } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { handButton } from "./hand.js";

const photo = { sending: false };

const busyOr = (label) => (photo.sending ? "Reading…" : label);

export function photoButton(kind) {
  const { game, view, host } = store.state;
  const { photoOfOne, secrets } = view ? store.games[game].page : {};
  const look = { kind, camera: true, key: "table" };
  if (host) return fileButton(busyOr("Take a photo"), photoOfOne ? askWhose : sendPhoto, look);
  return h(
    "div.photo-of",
    { role: "group", "aria-label": "Take a photo" },
    h("small", {}, "Take a photo of"),
    secrets && handButton("My hand", secrets),
    fileButton(busyOr("The table"), sendPhoto, look),
    photoOfOne && button("One player's part", chooseWhose),
  );
}

async function sendPhoto(file, player) {
  closeDialog();
  set(photo, { sending: true });
  const answer = await send(`camera/photo?table${player === undefined ? "" : `&player=${player}`}`, file);
  set(photo, { sending: false });
  if (answer) set(store, { notice: answer.why, cheer: answer.why ? "" : "The photo has been read." });
}

/** Some games can take one player's pieces at a time. */
function eachPlayers(draw) {
  const { game, view } = store.state;
  return view.players.map(({ name }, player) => draw(`${name}'s ${store.games[game].page.photoOfOne}`, player));
}

function askWhose(file) {
  const buttons = () => [
    button("The whole table", () => sendPhoto(file), { kind: "primary" }),
    eachPlayers((label, player) => button(label, () => sendPhoto(file, player))),
  ];
  openDialog("What is in the photo?", () => (store.state.view ? h("div.row", {}, buttons()) : closeDialog()));
}

function chooseWhose() {
  const one = (label, player) => fileButton(label, (file) => sendPhoto(file, player), { camera: true, key: label });
  openDialog("Take a photo of", () => (store.state.view ? h("div.row", {}, eachPlayers(one)) : closeDialog()));
}
