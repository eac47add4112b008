// Whatever needs the family now: a question, a broken rule, a strange piece, a full disk.

import { send } from "../api.js";
import { h } from "../dom.js";
import { meetStrangers } from "../pages/teach.js";
import { sit, standUp } from "../seat.js";
import { choose, setting, store } from "../store.js";
import { once, play, tap } from "../taps.js";
import { sayNames, shouldAskAboutNames } from "../voice.js";
import { signed } from "./amend.js";
import { button, count, link, note } from "./controls.js";
import { icon } from "./icons.js";

const KEPT_ANSWERS = 6;
const NAMED = ["tile", "card"];

const call = (kind, symbol, words, ...buttons) =>
  h("div.call", { class: kind }, icon(symbol), h("p", {}, words), h("div.row", {}, buttons));

/** It stays at the top of the window, however far the page is scrolled. */
export const privateAlert = () => store.state.view?.alert && call("alert", "sparkle", store.state.view.alert);

export const lapsedSharing = () =>
  store.state.sharing_lapsed &&
  call("question", "phone", "Phones have been shut out since the companion was restarted.", [
    button("Let phones in again", () => send("sharing", { on: true }), { kind: "primary" }),
    button("Keep them out", () => send("sharing", { on: false })),
  ]);

const namesQuestion = () =>
  shouldAskAboutNames() &&
  call("question", "sound", "May the voice say your names? This device may send what it says over the internet.", [
    button("Keep to colours and animals", () => sayNames(false), { kind: "primary" }),
    button("Say our names", () => sayNames(true)),
  ]);

function countedTwice({ name, correction, counted_twice }, player) {
  const [about, kept] = [`${store.state.view.id} ${player} ${correction}`, setting("corrections", [])];
  if (!counted_twice || kept.includes(about)) return null;
  const words = `${signed(correction)} of ${name}'s score was set by hand. Was that for the move just entered?`;
  return call("question", "pencil", words, [
    button("Yes, drop it", () => play({ event: "drop_correction", player }), { kind: "primary" }),
    button("No, keep it", () => choose("corrections", [...kept.slice(-KEPT_ANSWERS), about])),
  ]);
}

export function attention() {
  const { camera, troubles, strangers, game, view, unseated, host } = store.state;
  const { question, foul, remark } = camera;
  const answer = (label, choice) =>
    button(
      label,
      once(() => tap("answer", { question: question.id, choice })),
    );
  return h(
    "div.if-any.stack",
    {},
    lapsedSharing(),
    namesQuestion(),
    unseated !== null &&
      call("question", "phone", `Another phone has taken ${view.players[unseated].name}'s seat.`, [
        button("Take it back", () => sit(unseated)),
        button("That's fine", standUp),
      ]),
    view?.players.map(countedTwice),
    foul &&
      call(
        "foul",
        "warning",
        [h("strong", {}, foul.why), " ", foul.put_back],
        foul.can_accept && button("Let it stand", () => tap("accept", { foul: foul.id })),
        button("Carry on from this table", () => tap("carry-on")),
      ),
    question && call("question", "question", h("strong", {}, question.text), question.answers.map(answer)),
    host &&
      strangers > 0 &&
      call(
        "question",
        "question",
        h("strong", {}, `I see ${count(strangers, "piece")} that I don't know yet.`),
        button("Teach me", () => meetStrangers(game), { kind: "primary" }),
        button("Not now", () => send(`teach/${game}/strangers`, { skip: true })),
      ),
    camera.battery && note(camera.battery, "phone"),
    remark && note(remark.text, "eye", "plain"),
    troubles.map((trouble) => note(trouble, "warning", "bad")),
  );
}

/** What would help the camera, or that all is well. */
export function setUpCheck() {
  const { reading, camera, game, taught, demo, host } = store.state;
  if (!reading) return null;
  const unknown = reading.status !== "ok" && !reading.pieces.some(({ kind, doubt }) => NAMED.includes(kind) && !doubt);
  if (unknown && !taught.length && !demo && store.games[game].page.teaching.required)
    return h(
      "div.note.warn",
      {},
      h("span", {}, "I know none of these pieces. A boxed set has to be taught once."),
      link("Teach our pieces", `#/teach/${game}`, { icon: "sparkle", kind: "primary" }),
    );
  const unmirror = button(camera.mirrored ? "Flip it back" : "Flip it", () =>
    send("camera/mirror", { on: !camera.mirrored }),
  );
  const advice = reading.advice.map(({ code, text }) =>
    h("li.note.warn", {}, icon("bulb"), h("span", {}, text), host && code === "mirrored" && unmirror),
  );
  const verdict =
    reading.status === "ok" ? ["good", "check", "The camera can see the pieces well."] : ["warn", "eye", reading.why];
  return h(
    "ul.stack.check",
    { "aria-label": "Camera check" },
    advice.length ? advice : h("li.note", { class: verdict[0] }, icon(verdict[1]), h("span", {}, verdict[2])),
  );
}
