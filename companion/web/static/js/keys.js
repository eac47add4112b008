// The table by ear: a key for each thing that a player may want to ask. Each is a button too, which a screen reader
// meets first, and which shows only while it has the focus.

import { liveContext } from "./context.js";
import { h } from "./dom.js";
import { standingWords, theScore } from "./narrator.js";
import { button } from "./parts/controls.js";
import { openDialog } from "./parts/dialog.js";
import { nextHint } from "./parts/hints.js";
import { playing, setting, store } from "./store.js";
import { tap } from "./taps.js";
import { announce, lastSaid } from "./voice.js";
import { _, sentences } from "./words.js";

const answer = (/** @type {string} */ words) => announce(words, true);

const keys = () => [
  { key: "S", code: "KeyS", label: _("Say the score"), act: () => answer(theScore(playing())) },
  { key: "T", code: "KeyT", label: _("Say whose turn it is"), act: () => answer(whoseTurn()) },
  { key: "R", code: "KeyR", label: _("Repeat the last thing said"), act: () => answer(lastSaid() || whoseTurn()) },
  { key: "D", code: "KeyD", label: _("Describe the table"), act: () => answer(description()) },
  { key: "H", code: "KeyH", label: _("Give a hint"), act: () => nextHint(liveContext()) },
  { key: "U", code: "KeyU", label: _("Undo the last move"), act: () => tap("undo") },
  { key: "?", code: "Slash", label: _("List the keys"), act: listKeys },
];

function whoseTurn() {
  const { players, turn, shown } = playing();
  const name = turn === null || players.length < 2 ? "" : players[turn].name;
  return sentences(
    !shown.prompt.includes(name) && _("It is {name}'s turn.", { name }),
    shown.prompt,
    ...standingWords(),
  );
}

function description() {
  const view = playing();
  const { page } = store.games[view.game];
  const left = page.pile && _("{what}: {count}.", { what: page.pile, count: view.pile });
  return sentences(view.description, page.lastMove?.(view), left) || theScore(view);
}

function listKeys() {
  const rule = _("Each also works with Alt and Shift, for a screen reader that takes the letters for itself.");
  const row = (/** @type {{key: string, label: string}} */ { key, label }) => h("li", {}, h("kbd", {}, key), label);
  openDialog(_("The keys"), () => [h("ul.list", {}, keys().map(row)), h("p.soft", {}, rule)]);
  const lines = keys().map(({ key, label }) => _("{key}: {does}.", { key, does: label }));
  queueMicrotask(() => answer(sentences(...lines, rule))); // once the dialog, with its own live region, is open
}

export const keyButtons = () =>
  h(
    "nav.keys",
    { key: "keys", "aria-label": _("Ask the table") },
    keys().map(({ key, label, act }) => button(label, act, { "aria-keyshortcuts": `Alt+Shift+${key}` })),
  );

const TYPED_INTO =
  "textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range], [type=file])";

/** With Alt a Mac types other letters, so there the key goes by its place. @param {() => boolean} active */
export function listenForKeys(active) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches(TYPED_INTO);
    if (!active() || typing || event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey) return;
    if (event.altKey ? !event.shiftKey : !setting("letters", true)) return;
    const pressed = keys().find(
      ({ key, code }) => key === event.key.toUpperCase() || (event.altKey && code === event.code),
    );
    if (!pressed) return;
    event.preventDefault();
    pressed.act();
  });
}
