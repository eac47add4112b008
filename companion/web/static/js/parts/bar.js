// What every page has around it: the bar on top, and notices at the foot.

import { h } from "../dom.js";
import { set, store } from "../store.js";
import { setSpeaking, speaking } from "../voice.js";
import { button, link, note } from "./controls.js";
import { dialogIsOpen } from "./dialog.js";
import { icon } from "./icons.js";
import { openSettings } from "./settings.js";

const CHEER_MS = 4000;
const ACTIVITIES = {
  off: ["camera", "No camera"],
  paused: ["pause", "Paused"],
  question: ["question", "Needs an answer"],
  fault: ["warning", "No picture"],
  reading: ["eye", "Watching"], // a reading is over too soon to be worth a flicker
  hand: ["hand", "Hand in view"],
  watching: ["eye", "Watching"],
  photos: ["photo", "From photos"],
  ended: ["check", "Played to the end"],
};

let cheering = null;

export function bar(page, subject) {
  const back = page.back?.(subject);
  return h(
    "header.bar",
    {},
    back === undefined
      ? h("img", { src: "/static/logo.svg", alt: "", width: 40, height: 40, style: "margin-right: 0.4rem" })
      : link(back ? "Back" : "All games", `#/${back}`, { icon: back ? "back" : "home", iconOnly: true, kind: "quiet" }),
    h("div.bar-title", {}, h("span", {}, page.barTitle?.(subject) ?? "Table Companion")),
    page.showsActivity && activity(),
    button(speaking() ? "Mute the voice" : "Switch the voice on", () => setSpeaking(!speaking()), {
      icon: speaking() ? "sound" : "muted",
      iconOnly: true,
      kind: "quiet",
    }),
    button("Settings", openSettings, { icon: "settings", iconOnly: true, kind: "quiet" }),
  );
}

function activity() {
  const { camera, reading } = store.state;
  const ended = camera.activity === "fault" && camera.fault.code === "ended";
  const name = ended ? "ended" : camera.activity === "off" && reading ? "photos" : camera.activity;
  const [symbol, words] = ACTIVITIES[name];
  return h("a.activity", { href: "#/camera", class: name, title: "Camera" }, icon(symbol), h("span", {}, words));
}

function endCheer() {
  cheering = null;
  set(store, { cheer: "" });
}

function away() {
  const { host, can_quit } = store.state;
  if (can_quit) return note("The companion has stopped. Start it again, and the game carries on.", "warning", "bad");
  const words = host
    ? "Looking for the companion… Check that its computer is on, and the Wi-Fi."
    : "Looking for the table… If it was restarted, tap “Let phones in again” on its screen. Or check the Wi-Fi.";
  // Chrome forgets after a week that the certificate was accepted, and asks again only when a page is loaded.
  const reload = button("Reload", () => location.reload());
  return h("div.note.bad", {}, icon("warning"), h("span", {}, words), reload);
}

export function notices() {
  if (store.cheer) cheering ??= setTimeout(endCheer, CHEER_MS);
  const dismiss = button("Dismiss", () => set(store, { notice: "" }), { icon: "close", iconOnly: true, kind: "quiet" });
  return h(
    "div.notices",
    { role: "alert" },
    !store.online && away(),
    store.cheer && note(store.cheer, "check", "good"),
    store.notice && !dialogIsOpen() && h("div.note.warn", {}, icon("warning"), h("span", {}, store.notice), dismiss),
  );
}
