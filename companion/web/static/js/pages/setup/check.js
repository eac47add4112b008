// The last step: the family sees what the camera makes of their pieces, and what would help most. No move is made.

import { send } from "../../api.js";
import { context } from "../../context.js";
import { h } from "../../dom.js";
import { button, card, fileButton, fitted, link, note } from "../../parts/controls.js";
import { cameraIsLive, picture } from "../../parts/picture.js";
import { set, store } from "../../store.js";
import { announce } from "../../voice.js";
import { _, sentences } from "../../words.js";

const fresh = () => ({
  answers: /** @type {Record<string, boolean>} */ ({}), // by question
  seen: "", // of the present question
  sure: false,
  read: /** @type {import("api").Checked | null} */ (null), // the pieces
  busy: false,
  spoken: "",
});
const check = fresh();

function questionsOf(/** @type {string} */ game) {
  const { layOut = "", dice } = store.games[game].page.meeting ?? {};
  return [
    { name: "pieces", ask: layOut },
    ...(cameraIsLive()
      ? [{ name: "hand", ask: _("Now reach in, as if to move a piece, and take your hand out again.") }]
      : []),
    ...(dice ? [{ name: "dice", ask: _("Now throw a die beside them.") }] : []),
  ];
}

/** @type {import("./index.js").Step} */
export default {
  label: () => _("Check the reading"),
  enter: () => Object.assign(check, fresh()),

  draw(game, onward) {
    const open = questionsOf(game).find(({ name }) => !(name in check.answers));
    if (open?.name === "hand" && store.state.camera.activity === "hand")
      Object.assign(check, { seen: _("I saw a hand come in."), sure: true });
    const look = check.read?.status !== "empty" && check.read?.look;
    return h(
      "div.columns",
      {},
      open ? question(game, open) : verdict(onward),
      h(
        "div.stack",
        {},
        look &&
          h(
            "section.drawing.sketch",
            { "aria-label": _("What I see"), tabindex: 0 },
            store.games[game].page.drawing(context({ game, view: look, key: "check" })),
          ),
        cameraIsLive() && picture(),
      ),
    );
  },
};

function say(/** @type {string} */ words) {
  if (check.spoken !== words) announce((check.spoken = words));
}

/** @param {string} game @param {string} name @param {Blob} photo */
async function read(game, name, photo) {
  set(check, { busy: true, seen: "" });
  const answer = await send(name === "dice" ? "quick/dice" : `quick/${game}/check`, photo);
  set(check, { busy: false });
  if (!answer) return;
  if (name === "dice") {
    const [{ word, detail }] = answer.verdicts;
    return set(check, { sure: answer.sure, seen: answer.sure ? _("I see {dice}.", { dice: word }) : detail });
  }
  const sees = answer.look && answer.status !== "empty" && store.games[game].page.meeting?.sees(answer.look);
  set(check, { read: answer, sure: answer.status === "ok", seen: sentences(sees, answer.why) });
}

/** @param {string} game @param {{name: string, ask: string}} question */
function question(game, { name, ask }) {
  const { seen, sure, busy } = check;
  const answer = (/** @type {boolean} */ right) => () =>
    set(check, { answers: { ...check.answers, [name]: right }, seen: "", sure: false });
  const words = seen && sentences(seen, sure && _("Is that right?"));
  say(words || ask);
  const pictured = name !== "hand";
  return card(
    null,
    h("p.said", {}, ask),
    words && note(words, "eye", sure ? "good" : "warn"),
    h(
      "div.row.moves",
      {},
      seen && sure && button(_("Yes, that is right"), answer(true), { icon: "check", kind: "primary" }),
      pictured &&
        cameraIsLive() &&
        button(busy ? _("Looking…") : _("Look now"), () => read(game, name, new Blob()), {
          icon: "eye",
          kind: !seen && "primary",
          key: "look",
        }),
      pictured &&
        fileButton(busy ? _("Looking…") : _("Take a photo"), (photo) => read(game, name, photo), {
          kind: !seen && !cameraIsLive() && "primary",
          camera: true,
          key: "photo",
        }),
      seen && name === "pieces" && link(_("No: teach the pieces"), `#/setup/${game}/pieces`, { icon: "sparkle" }),
      button(seen ? _("No: go on anyway") : _("Skip this"), answer(false), { kind: "quiet" }),
    ),
  );
}

/** The one change that would help most. */
function advice() {
  const { answers, read: pieces } = check;
  const raise = _("Raise the camera: stand it on the game's box, and tilt it down.");
  if (pieces?.gauge?.verdict === "too low") return raise;
  if (pieces?.advice.length) return pieces.advice[0].text;
  if (!answers.pieces) return pieces?.why || _("Teach me your pieces, on a plain cloth of another colour.");
  if (!("hand" in answers)) return _("Prop up a phone or a webcam, and I can follow by myself.");
  if (!answers.hand) return _("Move the camera back, so that it sees arms come in from the edge.");
  if (answers.dice === false) return _("Use large dice with bold pips. Until then, tap in what they show.");
  return pieces?.gauge?.verdict === "low" ? raise : _("There is nothing to change.");
}

/** @param {unknown} onward */
function verdict(onward) {
  const free = check.answers.pieces && check.answers.hand && check.read?.gauge?.verdict !== "too low";
  const [word, detail] = free
    ? [_("Hands-free"), _("Just play. I'll follow every move.")]
    : check.answers.pieces
      ? [_("Play from photos"), _("Take a photo when you want the score or a ruling.")]
      : [_("Play by tapping"), _("I can't read this set well enough yet, so tap the moves in.")];
  say(sentences(_("{verdict}.", { verdict: word }), detail, advice()));
  return card(
    null,
    h(
      "p.verdict",
      { class: free ? "yes" : "unsure" },
      h("strong", { style: fitted(word) }, word),
      " ",
      h("span", {}, detail),
    ),
    note(advice(), "bulb", "plain"),
    h(
      "div.row.moves",
      {},
      onward,
      button(_("Check again"), () => set(check, fresh())),
    ),
  );
}
