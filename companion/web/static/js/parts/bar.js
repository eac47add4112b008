// What every page has around it: the bar on top, and notices over it.

import { h } from "../dom.js";
import { lens } from "../lens.js";
import { set, store } from "../store.js";
import { _ } from "../words.js";
import { button, link, note } from "./controls.js";
import { dialogIsOpen } from "./dialog.js";
import { icon } from "./icons.js";
import { openSettings } from "./settings.js";

const CHEER_MS = 4000;

/** @type {ReturnType<typeof setTimeout> | null} */
let cheering = null;

/** @param {import("../main.js").Page} page @param {string} subject */
export function bar(page, subject) {
  const back = page.back?.(subject);
  return h(
    "header.bar",
    { key: "bar" },
    back === undefined
      ? h("img.logo", { src: "/static/logo.svg", alt: "", width: 40, height: 40 })
      : link(back ? _("Back") : _("All games"), `#/${back}`, {
          icon: back ? "back" : "home",
          iconOnly: true,
          kind: "quiet",
        }),
    page.inBar?.() ?? h("span.bar-title", {}, _("Table Companion")),
    button(_("Settings"), openSettings, { icon: "settings", iconOnly: true, kind: "quiet", key: "settings" }),
  );
}

/** What the camera is doing. */
export function activity() {
  const { camera, reading } = store.state;
  const ended = camera.activity === "fault" && camera.fault?.code === "ended";
  const name = ended ? "ended" : camera.activity === "off" && reading ? "photos" : camera.activity;
  const [symbol, words] = {
    off: ["camera", _("No camera")],
    paused: ["pause", _("Paused")],
    question: ["question", _("Needs an answer")],
    fault: ["warning", _("No picture")],
    reading: ["eye", _("Watching")], // a reading is over too soon to be worth a flicker
    hand: ["hand", _("Hand in view")],
    watching: ["eye", _("Watching")],
    photos: ["photo", _("From photos")],
    ended: ["check", _("Played to the end")],
  }[name];
  return h("p.activity", { class: name }, icon(symbol), h("span", {}, words));
}

function endCheer() {
  cheering = null;
  set(store, { cheer: "" });
}

function away() {
  const { host, can_quit } = store.state;
  if (can_quit) return note(_("The companion has stopped. Start it again, and the game carries on."), "warning", "bad");
  const words = host
    ? _("Looking for the companion… Check that its computer is on, and the Wi-Fi.")
    : _("Looking for the table… If it was restarted, tap “Let phones in again” on its screen. Or check the Wi-Fi.");
  // Chrome forgets after a week that the certificate was accepted, and asks again only when a page is loaded.
  return h(
    "div.note.bad",
    {},
    icon("warning"),
    h("span", {}, words),
    button(_("Reload"), () => location.reload()),
  );
}

/** @param {string} words @param {() => void} dismiss */
const dismissible = (words, dismiss) =>
  h(
    "div.note.warn",
    {},
    icon("warning"),
    h("span", {}, words),
    button(_("Dismiss"), dismiss, { icon: "close", iconOnly: true, kind: "quiet" }),
  );

export function notices() {
  if (store.cheer) cheering ??= setTimeout(endCheer, CHEER_MS);
  return h(
    "div.notices",
    { key: "notices", role: "alert" },
    !store.online && away(),
    store.online && lens.own && lens.trouble && dismissible(lens.trouble, () => set(lens, { trouble: "" })),
    store.cheer && note(store.cheer, "check", "good"),
    store.notice && !dialogIsOpen() && dismissible(store.notice, () => set(store, { notice: "" })),
  );
}
