// Show me your set: a minute in which the family finds out how well the camera reads their pieces.

import { post, send } from "../api.js";
import { h, s } from "../dom.js";
import { liveContext } from "../context.js";
import { button, card, link, note } from "../parts/controls.js";
import { photoButton } from "../parts/photo.js";
import { picture } from "../parts/picture.js";
import { keep, set, setting, store } from "../store.js";
import { announce } from "../voice.js";

const VERDICTS = {
  free: ["Hands-free", "Just play. I'll follow every move."],
  photos: ["Photos only", "Take a photo when you want the score or a ruling."],
  taps: ["Taps", "I can't read this set well enough yet, so tap the moves in."],
};
const GAUGE = { good: "The camera is high enough.", low: "A little low: higher is better.", "too low": "Too low." };
const RAISE = "Raise the camera: stand it on the game's box, and tilt it down.";

// Each step's answer is true, false, or null if it was skipped.
const meeting = { game: "", answers: {}, sawHand: false, advice: "", tooLow: false, spoken: "" };

export const hasMet = (game) => setting(`met.${game}`, false);

function stepsOf(game) {
  const { meeting: own } = store.games[game].page;
  const pieces = { name: "pieces", ask: own.layOut, sees: own.sees };
  const hand = { name: "hand", ask: "Now reach in, as if to move a piece, and take your hand out again." };
  const dice = own.dice && { name: "dice", ask: "Now throw a die beside them.", sees: own.dice };
  return [pieces, store.state.camera.source && hand, dice].filter(Boolean);
}

export default {
  forGame: true,
  title: () => "Show me your set",
  back: (game) => `new/${game}`,
  awake: true,

  enter(game) {
    Object.assign(meeting, { game, answers: {}, sawHand: false, advice: "", tooLow: false, spoken: "" });
    keep(`met.${game}`, true);
    post(`look/${game}`, { if_free: true }).catch(() => {});
  },

  draw(game) {
    const { view, camera, reading } = store.state;
    const steps = stepsOf(game);
    const step = steps.find(({ name }) => !(name in meeting.answers));
    if (step?.name === "hand" && camera.activity === "hand") meeting.sawHand = true;
    const busy = view || store.state.game !== game;
    const instead = h(
      "div.row.middle",
      {},
      photoButton("primary"),
      link("Set up a camera", "#/camera", { icon: "camera" }),
    );
    return h(
      "div.page.meet",
      { class: game },
      h("div.row.spread", {}, h("h1", {}, "Show me your set"), step && link("Skip", `#/new/${game}`)),
      busy
        ? view &&
            card(
              "A game is on the table",
              h(
                "div",
                {},
                button("Put it away for now", () => send(`look/${game}`, { replace: true })),
              ),
            )
        : h(
            "div.answer",
            {},
            step ? question(game, step, steps) : verdict(game),
            h("div.stack", {}, picture([], instead, gaugeOn), reading?.gauge && gauge(reading.gauge)),
          ),
    );
  },
};

function say(words) {
  if (meeting.spoken !== words) announce((meeting.spoken = words));
}

function question(game, step, steps) {
  const { reading, camera } = store.state;
  const read = reading && reading.status !== "empty" && step.sees?.(liveContext().view);
  const seen = step.sees ? read : meeting.sawHand && "I saw a hand come in.";
  const sure = !step.sees || reading?.status === "ok";
  const answer = (right) => () => {
    if (step.name === "pieces") {
      meeting.advice = reading?.advice[0]?.text ?? (sure ? "" : reading?.why);
      meeting.tooLow = reading?.gauge?.verdict === "too low";
    }
    set(meeting.answers, { [step.name]: right && sure });
  };
  const teachable = step.name === "pieces" && reading;
  say(seen ? `${seen} Is that right?` : step.ask);
  return card(
    `Step ${steps.indexOf(step) + 1} of ${steps.length}`,
    h("p.said", {}, step.ask),
    h("div.if-any", { role: "status" }, seen && note(`${seen} Is that right?`, "eye", sure ? "good" : "warn")),
    step.sees && reading && !sure && note(reading.why),
    h(
      "div.row.moves",
      {},
      seen && button("Yes", answer(true), { icon: "check", kind: "primary" }),
      teachable && link("No: teach my pieces", `#/teach/${game}/meet`, { icon: "sparkle" }),
      button(teachable ? "No: go on anyway" : seen ? "No" : "Nothing happens", answer(false)),
      !camera.source && reading && photoButton(),
    ),
    step.sees && seen && h("div.drawing.sketch", {}, store.games[game].page.drawing(liveContext())),
  );
}

function verdict(game) {
  const { answers, advice, tooLow } = meeting;
  const kind = !answers.pieces ? "taps" : answers.hand && !tooLow ? "free" : "photos";
  const change =
    (tooLow && RAISE) ||
    advice ||
    (!answers.pieces && "Teach me your pieces, on a plain cloth of another colour.") ||
    (!("hand" in answers) && "Prop up a phone or a webcam, and I can follow by myself.") ||
    (!answers.hand && "Move the camera back, so that it sees arms come in from the edge.") ||
    (answers.dice === false && "Use large dice with bold pips. Until then, tap in what they show.") ||
    (store.state.reading?.gauge?.verdict === "low" && RAISE);
  const [word, detail] = VERDICTS[kind];
  say(`${word}. ${detail} ${change || ""}`);
  return card(
    null,
    h(
      "p.verdict",
      { role: "status", class: kind === "free" ? "yes" : "unsure" },
      h("strong", { style: "--letters: 11" }, word),
      " ",
      h("span", {}, detail),
    ),
    note(change ? `What would help most: ${change}` : "There is nothing to change.", "bulb", "plain"),
    h(
      "div.row.moves",
      {},
      link("Let's play", `#/new/${game}`, { icon: "play", kind: "primary" }),
      button("Try again", () => set(meeting, { answers: {}, sawHand: false })),
    ),
  );
}

function gauge({ tilt, verdict: height, unreadable }) {
  const part = unreadable > 0 ? ` I can read the lower ${Math.round(100 - 100 * unreadable)}% of the picture.` : "";
  return note(
    `It looks ${tilt}° away from straight down. ${GAUGE[height]}${part}`,
    "camera",
    height === "good" ? "good" : "warn",
  );
}

/** A dial for the camera's angle, and a shade over the part that is too far to be read. */
function gaugeOn({ gauge: measured, width, height }) {
  if (!measured) return null;
  const radius = width / 8;
  const at = (degrees) => [Math.sin, Math.cos].map((part) => radius * part((degrees * Math.PI) / 180));
  const sector = (from, to, name) => s(`path.${name}`, { d: `M0 0L${at(from)}A${radius} ${radius} 0 0 0 ${at(to)}z` });
  return [
    s("rect.unreadable", { width, height: height * measured.unreadable }),
    s(
      "g.dial",
      { transform: `translate(${radius / 5} ${height - 1.2 * radius})` },
      sector(0, 47, "good"),
      sector(47, 65, "low"),
      sector(65, 90, "bad"),
      s("path.needle", { d: `M0 0L${at(measured.tilt)}` }),
    ),
  ];
}
