// This device's own settings.

import { choose, setting, store } from "../store.js";
import { sayNames, saysNames, setSpeaking, speaking, voiceMayLeaveHome } from "../voice.js";
import { choices, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

const THEMES = [
  { value: "auto", label: "Like this device" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** By this device's setting, or for a player who was given free hints. */
export function helping() {
  const { players = [], seat, turn } = store.state.view ?? {};
  const asking = seat ?? turn;
  return setting("hints", false) || players.some(({ hints }, at) => hints && at === (asking ?? at));
}

export function applyTheme() {
  const theme = setting("theme", "auto");
  document.documentElement.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
}

function chooseTheme(theme) {
  choose("theme", theme);
  applyTheme();
}

export const openSettings = () =>
  openDialog("Settings", () => [
    toggle("Voice", speaking(), setSpeaking, "Says each move aloud. A screen reader is told either way."),
    voiceMayLeaveHome() &&
      toggle("Say our names", Boolean(saysNames()), sayNames, "This device may send what it says over the internet."),
    toggle("Hints", helping(), (on) => choose("hints", on), "Adds a Hint button: first a nudge, then the move."),
    !store.state.host &&
      toggle("Chime", setting("chime", true), (on) => choose("chime", on), "When your own hand has a match."),
    choices("Colours", THEMES, setting("theme", "auto"), chooseTheme),
  ]);

prefersDark.addEventListener("change", applyTheme);
