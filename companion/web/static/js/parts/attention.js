// Whatever needs the family now: a question, a broken rule, a strange piece, a full disk.

import { send } from "../api.js";
import { h } from "../dom.js";
import { meetStrangers } from "../pages/teach.js";
import { store } from "../store.js";
import { once, tap } from "../taps.js";
import { button, count, note } from "./controls.js";
import { icon } from "./icons.js";

const call = (kind, symbol, words, ...buttons) =>
  h("div.call", { class: kind }, icon(symbol), h("p", {}, words), h("div.row", {}, buttons));

export function attention() {
  const { camera, troubles, strangers, game, view } = store.state;
  const { question, foul, remark } = camera;
  const answer = (label, choice) =>
    button(
      label,
      once(() => tap("answer", { question: question.id, choice })),
    );
  return h(
    "div.if-any.stack",
    {},
    view?.alert && call("alert", "sparkle", view.alert),
    foul &&
      call(
        "foul",
        "warning",
        [h("strong", {}, foul.why), " ", foul.put_back],
        foul.can_accept && button("Let it stand", () => tap("accept", { foul: foul.id })),
        button("Carry on from this table", () => tap("carry-on")),
      ),
    question && call("question", "question", h("strong", {}, question.text), question.answers.map(answer)),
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
  const { reading, camera } = store.state;
  if (!reading) return null;
  const unmirror = button(camera.mirrored ? "Flip it back" : "Flip it", () =>
    send("camera/mirror", { on: !camera.mirrored }),
  );
  const advice = reading.advice.map(({ code, text }) =>
    h("li.note.warn", {}, icon("bulb"), h("span", {}, text), code === "mirrored" && unmirror),
  );
  const verdict =
    reading.status === "ok" ? ["good", "check", "The camera can see the pieces well."] : ["warn", "eye", reading.why];
  return h(
    "ul.stack.check",
    { "aria-label": "Camera check" },
    advice.length ? advice : h("li.note", { class: verdict[0] }, icon(verdict[1]), h("span", {}, verdict[2])),
  );
}
