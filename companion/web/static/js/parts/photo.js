// A photo of the table goes the same way as a camera's frame, so everyone sees it. On a guest's phone the button says so.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { _ } from "../words.js";
import { button, fileButton } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

const photo = { sending: false };

export function photoButton(/** @type {string | false} */ kind = false) {
  const { view, host } = store.state;
  const label = photo.sending ? _("Reading…") : host ? _("Take a photo") : _("Show everyone the table");
  const whose = view && store.games[view.game].page.photoOfOne;
  return fileButton(label, whose ? (file) => askWhose(file, whose) : sendPhoto, { kind, camera: true, key: "table" });
}

/** @param {File} file @param {number} [player] */
async function sendPhoto(file, player) {
  closeDialog();
  set(photo, { sending: true });
  const answer = await send(`camera/photo?table${player === undefined ? "" : `&player=${player}`}`, file);
  set(photo, { sending: false });
  if (answer) set(store, { notice: answer.why, cheer: answer.why ? "" : _("The photo has been read.") });
}

/** Some games can take one player's pieces at a time. @param {File} file @param {(name: string) => string} label */
function askWhose(file, label) {
  openDialog(_("What is in the photo?"), () => {
    const ones = store.state.view?.players.map(({ name }, player) =>
      button(label(name), () => sendPhoto(file, player)),
    );
    const whole = button(_("The whole table"), () => sendPhoto(file), { kind: "primary", "data-first": true });
    return ones ? h("div.row", {}, whole, ones) : closeDialog();
  });
}
