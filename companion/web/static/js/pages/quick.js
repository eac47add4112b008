// Quick answers: one tap and one picture, with no game, names or set-up.

import { attempt, post } from "../api.js";
import { h, s } from "../dom.js";
import { middleOf } from "../geometry.js";
import { drawMark, numberAt } from "../parts/board.js";
import { button, fileButton, link, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { disputeAnswer, factWords, wrongButton } from "../parts/wrong.js";
import { go, keep, set, setting, store } from "../store.js";
import { announce } from "../voice.js";

const DICE = {
  title: "Read the dice",
  icon: "dice",
  layOut: "Throw them where they can be seen from above.",
  game: "fairy",
  proof: ({ dice }, { size }) =>
    dice.map(({ outline, face }) => {
      const [x, y] = middleOf(outline);
      return [
        drawMark(outline, "lay"),
        numberAt(face, [x, Math.min(...outline.map((point) => point[1]), y) - size], size),
      ];
    }),
};
export const ON_THE_HOME_PAGE = ["matchstix", "fyra", "fairy", "dice"];

const asked = { subject: "", answer: null, waiting: false, mended: null, turn: 0, local: {}, ...setting("answer", {}) };

const questionOf = (subject) => (subject === "dice" ? DICE : store.games[subject]?.page.quick);

function cameraIsLive() {
  const { camera, demo } = store.state;
  return Boolean(camera.source) && !camera.fault && !demo;
}

/** With no photo, the camera's picture is read. An answer that is `disputed` already opens with the way to mend it. */
export async function ask(subject, photo = new Blob(), disputed = false) {
  const turn = asked.turn + 1;
  set(asked, { subject, answer: null, waiting: true, mended: null, turn, local: {} });
  go(`quick/${subject}`);
  const answer = await attempt(post(`quick/${subject}`, photo));
  if (turn !== asked.turn) return;
  set(asked, { answer, waiting: false });
  keep("answer", { subject, answer }); // so that a reload loses nothing
  if (answer && disputed) dispute();
  else if (answer) announce(answer.verdicts.map(({ word, detail }) => `${word}. ${detail}`).join(" "), true);
}

const dispute = () => disputeAnswer(asked.answer, (facts) => set(asked, { mended: facts }));

const preparing = (subject) => () => post(`quick/${subject}/prepare`).catch(() => {});

export function questionButton(subject) {
  const { title, icon } = questionOf(subject);
  const look = { icon, kind: "big" };
  return h(
    "li",
    { onpointerdown: preparing(subject) },
    cameraIsLive() ? button(title, () => ask(subject), look) : fileButton(title, (photo) => ask(subject, photo), look),
  );
}

/** The answer that a new game of this kind should go on from, once. */
export const keptAnswer = { game: "", id: "" };

export default {
  title: (subject) => questionOf(subject)?.title ?? "Quick answers",
  back: () => "",

  draw(subject) {
    const question = Object.hasOwn(store.games, subject) || subject === "dice" ? questionOf(subject) : null;
    if (!question) return h("div.page.centred", {}, h("h1", {}, "There is no such question"));
    const { answer, waiting, mended } = asked.subject === subject ? asked : {};
    const game = question.game ?? subject;
    const goOnFrom = (id) => {
      Object.assign(keptAnswer, { game, id });
      go(`new/${game}`);
    };
    const keepScore = () => (answer.private ? askIfPublic(answer.id, goOnFrom) : goOnFrom(answer.id));
    const mustTeach = answer?.proof.untaught;
    return h(
      "div.page.quick",
      { class: game },
      h("h1", {}, question.title),
      h(
        "div.answer",
        {},
        h(
          "div.stack",
          {},
          mended
            ? note(`You say: ${factWords(mended)}.`, "pencil", "good")
            : (answer?.verdicts.map(verdict) ?? h("p.lead", {}, waiting ? "Looking…" : question.layOut)),
          answer && !mended && question.panel?.(answer.proof, scratch()),
          mustTeach && link("Teach our pieces", `#/teach/${subject}/quick`, { icon: "sparkle", kind: "primary big" }),
          h(
            "div.row.moves",
            { onpointerdown: preparing(subject) },
            cameraIsLive() && button("Look again", () => ask(subject), { icon: "camera", kind: "primary" }),
            fileButton(answer ? "Another photo" : "Take a photo", (photo) => ask(subject, photo)),
            answer?.sure && button("Keep score from here", keepScore, { icon: "play" }),
            answer && wrongButton(dispute),
          ),
        ),
        answer && proof(question, answer),
      ),
    );
  },
};

const askIfPublic = (id, goOnFrom) =>
  openDialog("What is in the photo?", () => [
    h("p", {}, "A photo of the table starts the game, and everyone sees it. A photo of your hand stays private."),
    h(
      "div.row",
      {},
      button("My hand", () => goOnFrom(""), { icon: "lock" }),
      button("The table", () => goOnFrom(id), { icon: "camera" }),
    ),
  ]);

const scratch = () => ({ local: asked.local, remember: (changes) => set(asked.local, changes) });

function verdict({ word, detail }) {
  const kind = { Yes: "yes", No: "no", "Can't tell": "unsure" }[word];
  return h(
    "p.verdict",
    { role: "status", class: kind },
    h("strong", { style: `--letters: ${word.length || 1}` }, word),
    " ",
    h("span", {}, detail),
  );
}

function proof(question, { id, width, height, proof: drawn }) {
  const size = Math.max(width, height) / 45;
  const plain = Object.keys(drawn).length > 0 && !("untaught" in drawn) && !asked.mended;
  return h(
    "div.picture.proof",
    { key: id, style: `aspect-ratio: ${width} / ${height}` },
    h("img", { src: `/api/answers/${id}/picture`, alt: "The picture that was read" }),
    s(
      "svg.overlay",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      plain && question.proof?.(drawn, { size, ...scratch() }),
    ),
  );
}
