// This device's own settings, and the few things about the table that a game seldom needs.

import { refresh, send } from "../api.js";
import { h } from "../dom.js";
import { talkLevel } from "../narrator.js";
import { setUpButton } from "../pages/setup/way.js";
import { choose, setting, store } from "../store.js";
import { lacksVoice, sayNames, saysNames, setSpeaking, speaking, voiceMayLeaveHome } from "../voice.js";
import { _, chosenLanguage, languages } from "../words.js";
import { button, choices, link, note, toggle } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { helping } from "./hints.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  const theme = setting("theme", "auto");
  document.documentElement.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
}

/** @param {string} name @param {Record<string, string>} labels @param {string} chosen @param {string} question */
function chooser(question, name, chosen, labels, then = () => {}) {
  const options = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return choices(question, options, chosen, (value) => {
    choose(name, value);
    then();
  });
}

/** @param {string} label @param {string} name @param {boolean} on @param {string} detail */
const switcher = (label, name, on, detail) => toggle(label, on, (now) => choose(name, now), detail);

function languageChooser() {
  const options = Object.entries({ "": _("Like this device"), ...languages }).map(([value, label]) => ({ value, label }));
  return choices(_("Language"), options, chosenLanguage, async (language) => {
    if (await send("language", { language })) location.reload();
  });
}

function aboutTheTable() {
  const { view, host, demo, camera } = store.state;
  if (!view || demo) return null;
  const doing =
    (/** @type {string} */ path, body = {}) =>
    async () =>
      (await send(path, body)) && closeDialog();
  return h(
    "div.row.moves",
    {},
    setUpButton(view.game),
    host
      ? link(_("Bring in a phone"), "#/phones", { icon: "phone" })
      : link(_("Choose my seat"), "#/phone", { icon: "person" }),
    host &&
      camera.source &&
      !camera.paused &&
      button(_("Pause the camera"), doing("camera/pause", { on: true }), { icon: "pause" }),
    camera.can_resume && button(_("Go back to the camera"), doing("camera/resume"), { icon: "camera" }),
  );
}

export const openSettings = () =>
  openDialog(_("Settings"), () => [
    aboutTheTable(),
    languageChooser(),
    toggle(_("Voice"), speaking(), setSpeaking, _("While it is off, a screen reader is told instead.")),
    lacksVoice() && note(_("This device has no voice of its own for this language. Add one in its settings.")),
    chooser(_("How much is said?"), "talk", talkLevel(), {
      needs: _("Only what needs us"),
      turns: _("Turns and scores"),
      moves: _("Every move"),
    }),
    voiceMayLeaveHome() &&
      toggle(
        _("Say our names"),
        Boolean(saysNames()),
        sayNames,
        _("This device may send what it says over the internet."),
      ),
    chooser(
      _("Where do you sit, in the camera's picture? Places are told from there."),
      "side",
      setting("side", "S"),
      { S: _("At the bottom"), W: _("On the left"), N: _("At the top"), E: _("On the right") },
      refresh,
    ),
    switcher(_("Hints"), "hints", helping(), _("Adds a Hint button: first a nudge, then the move.")),
    switcher(
      _("Single-letter keys"),
      "letters",
      setting("letters", true),
      _("Press ? in a game to list them. With Alt and Shift they always work."),
    ),
    !store.state.host && switcher(_("Chime"), "chime", setting("chime", true), _("When your own hand has a match.")),
    chooser(
      _("Colours"),
      "theme",
      setting("theme", "auto"),
      { auto: _("Like this device"), light: _("Light"), dark: _("Dark") },
      applyTheme,
    ),
  ]);

prefersDark.addEventListener("change", applyTheme);
