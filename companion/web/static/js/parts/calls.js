// Whatever needs the family now: a question, a broken rule, a strange piece, a full disk.

import { send } from "../api.js";
import { h } from "../dom.js";
import { meetStrangers } from "../pages/setup/lesson.js";
import { setUpButton } from "../pages/setup/way.js";
import { sit, standUp } from "../seat.js";
import { choose, playing, setting, store } from "../store.js";
import { once, play, tap } from "../taps.js";
import { lacksVoice, sayNames, shouldAskAboutNames, speaking } from "../voice.js";
import { _, language, ngettext, signed } from "../words.js";
import { button, call } from "./controls.js";

const KEPT_ANSWERS = 6;

/** It stays at the top of the window, however far the page is scrolled. */
export const privateAlert = () => store.state.view?.alert && call("alert", "sparkle", store.state.view.alert);

export const lapsedSharing = () =>
  store.state.sharing_lapsed &&
  call("question", "phone", _("Phones have been shut out since the companion was restarted."), [
    button(_("Let phones in again"), () => send("sharing", { on: true }), { kind: "primary" }),
    button(_("Keep them out"), () => send("sharing", { on: false })),
  ]);

/** The players whose score was set by hand, and may now count a move twice. */
export function doubtsAboutScores() {
  return (store.state.view?.players ?? []).flatMap(({ name, correction, counted_twice }, seat) => {
    const about = `${playing().id} ${seat} ${correction}`;
    const words = _("{points} of {name}'s score was set by hand. Was that for the move just entered?", {
      points: signed(correction),
      name,
    });
    return counted_twice && !setting("corrections", []).includes(about) ? [{ seat, about, words }] : [];
  });
}

const countedTwice = () =>
  doubtsAboutScores().map(({ seat, about, words }) =>
    call("question", "pencil", words, [
      button(_("Yes, drop it"), () => play({ event: "drop_correction", player: seat }), { kind: "primary" }),
      button(_("No, keep it"), () =>
        choose("corrections", [...setting("corrections", []).slice(-KEPT_ANSWERS), about]),
      ),
    ]),
  );

/** Those that hold up the game, the most pressing first. */
export function pressingCalls() {
  const { camera, unseated, where, reading, game, troubles } = store.state;
  const { question, foul } = camera;
  const answers = question?.answers.map((label, choice) =>
    button(
      label,
      once(() => tap("answer", { question: question.id, choice })),
      { key: `${question.id} ${choice}` },
    ),
  );
  return [
    camera.paused &&
      call(
        "question",
        "pause",
        _("The camera is paused."),
        store.state.host &&
          button(_("Watch the table again"), () => send("camera/pause", { on: false }), { kind: "primary" }),
      ),
    unseated !== null &&
      call(
        "question",
        "phone",
        _("Another phone has taken {name}'s seat.", { name: playing().players[unseated].name }),
        [button(_("Take the seat back"), () => sit(unseated)), button(_("Just watch"), standUp)],
      ),
    lapsedSharing(),
    game &&
      reading?.reason === "untaught" &&
      reading.status === "empty" &&
      call("question", "sparkle", reading.why, setUpButton(game, "primary", "pieces")),
    foul &&
      call(
        "foul",
        "warning",
        [h("strong", {}, foul.why), " ", foul.put_back, " ", h("small", {}, where)],
        [
          foul.can_accept && button(_("Allow that move"), () => tap("accept", { foul: foul.id })),
          button(_("Carry on from this table"), () => tap("carry-on")),
        ],
      ),
    question &&
      call("question", "question", [h("strong", {}, question.text), " ", !foul && h("small", {}, where)], answers),
    countedTwice(),
    troubles.map((trouble) => call("foul", "warning", trouble)),
  ];
}

export function otherCalls() {
  const { camera, strangers, game, host } = store.state;
  return [
    host &&
      game &&
      strangers > 0 &&
      call(
        "question",
        "question",
        ngettext(
          "I see {count} piece that I don't know yet.",
          "I see {count} pieces that I don't know yet.",
          strangers,
        ),
        [
          button(_("Teach me"), () => meetStrangers(game), { kind: "primary" }),
          button(_("Not now"), () => send(`teach/${game}/strangers`, { skip: true })),
        ],
      ),
    shouldAskAboutNames() &&
      call(
        "question",
        "sound",
        _("May the voice say your names? This device may send what it says over the internet."),
        [
          button(_("Keep to colours and animals"), () => sayNames(false), { kind: "primary" }),
          button(_("Say our names"), () => sayNames(true)),
        ],
      ),
    camera.battery && call("question", "phone", camera.battery),
    camera.remark && call("plain", "eye", camera.remark.text),
    speaking() &&
      lacksVoice() &&
      setting("voice.lacking", "") !== language &&
      call("plain", "sound", _("This device has no voice of its own for this language. Add one in its settings."), [
        button(_("Got it"), () => choose("voice.lacking", language)),
      ]),
  ];
}
