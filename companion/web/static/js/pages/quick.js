// Quick answers: one tap and one picture, with no game, names or set-up.

import { attempt, post } from "../api.js";
import { h, s } from "../dom.js";
import { middleOf } from "../geometry.js";
import { drawMark, numberAt } from "../parts/board.js";
import { button, fileButton, fitted, note, stepper, toggle } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { cameraIsLive } from "../parts/picture.js";
import { factWords, offerReport } from "../parts/report.js";
import { go, keep, set, setting, store } from "../store.js";
import { announce } from "../voice.js";
import { _, sentences } from "../words.js";
import { keepScoreFrom } from "./kept-picture.js";
import { needsTeaching, setUpButton } from "./setup/way.js";

/** @typedef {import("api").AnswerView} Answer */

export const DICE = "dice";

const aboutDice = () => ({
  title: _("Read the dice"),
  icon: "dice",
  layOut: _("Throw them where they can be seen from above."),
  /** @param {{dice: import("api").ProvedDie[]}} proof @param {{size: number}} look */
  proof: ({ dice }, { size }) =>
    dice.map(({ outline, face }) => {
      const above = Math.min(...outline.map((point) => point[1])) - size;
      return [drawMark(outline, "lay"), numberAt(face, [middleOf(outline)[0], above], size, null)];
    }),
});

const asked = {
  subject: "",
  answer: /** @type {Answer | null} */ (null),
  mended: /** @type {import("api").Fact[] | null} */ (null), // the facts as the family has them
  photo: /** @type {Blob | null} */ (null),
  edition: "", // of the taught pieces that it was read with
  waiting: false,
  turn: 0,
  local: {},
};
Object.assign(asked, setting("answer", {}));

const keepAnswer = () => keep("answer", { subject: asked.subject, answer: asked.answer, mended: asked.mended }); // for a reload
const questionOf = (/** @type {string} */ subject) =>
  subject === DICE ? aboutDice() : Object.hasOwn(store.games, subject) && store.games[subject].page.quick;
const gameFor = (/** @type {string} */ subject) =>
  subject === DICE ? Object.values(store.games).find(({ page }) => page.takesDice)?.game : subject;
const useCamera = () => cameraIsLive() && !store.state.demo;
const preparing = (/** @type {string} */ subject) => () => post(`quick/${subject}/prepare`).catch(() => {});

/** With no photo, the camera's picture is read. */
async function ask(/** @type {string} */ subject, photo = new Blob()) {
  const turn = asked.turn + 1;
  set(asked, {
    subject,
    photo,
    edition: store.state.edition,
    answer: null,
    waiting: true,
    mended: null,
    turn,
    local: {},
  });
  go(`quick/${subject}`);
  const house_rules = `${new URLSearchParams(setting(`options.${subject}`, {}))}`;
  /** @type {Answer | undefined} */
  const answer = await attempt(post(`quick/${subject}?${new URLSearchParams({ house_rules })}`, photo));
  if (turn !== asked.turn) return;
  set(asked, { answer, waiting: false });
  keepAnswer();
  announce(
    sentences(
      ...(answer?.verdicts ?? []).map(({ word, detail }) => sentences(_("{verdict}.", { verdict: word }), detail)),
    ),
    true,
  );
}

export function questionButton(/** @type {string} */ subject) {
  const { title, icon } = questionOf(subject);
  const look = { icon, kind: "sunny" };
  return h(
    "div.question-button",
    { onpointerdown: preparing(subject) },
    useCamera() ? button(title, () => ask(subject), look) : fileButton(title, (photo) => ask(subject, photo), look),
  );
}

/** @type {import("../main.js").Page} */
export default {
  title: (subject) => questionOf(subject)?.title ?? _("Quick answers"),
  back: () => "",

  /** Back from teaching, the same picture may make sense. */
  enter(subject) {
    if (asked.subject === subject && asked.photo && asked.edition !== store.state.edition && !asked.answer?.sure)
      ask(subject, asked.photo);
  },

  draw(subject) {
    const question = questionOf(subject);
    if (!question) return h("div.page.centred", {}, h("h1", {}, _("There is no such question")));
    const { answer = null, waiting = false, mended = null } = asked.subject === subject ? asked : {};
    const game = gameFor(subject);
    const stuck = answer && !answer.sure && !mended && subject !== DICE;
    const untaught = stuck && needsTeaching(subject);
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
            ? note(sentences(_("You say:"), factWords(mended)), "pencil", "good")
            : (answer?.verdicts.map(verdict) ?? h("p.lead", {}, waiting ? _("Looking…") : question.layOut)),
          answer && !mended && question.panel?.(answer.proof, scratch()),
          untaught &&
            note(_("Is this the boxed game? The camera has to learn its pieces first, from one photo."), "sparkle"),
          stuck && setUpButton(subject, untaught && "primary big", untaught ? "pieces" : "camera"),
          h(
            "div.row.moves",
            { onpointerdown: preparing(subject) },
            useCamera() && button(_("Look again"), () => ask(subject), { icon: "camera", kind: "primary" }),
            fileButton(answer ? _("Take another photo") : _("Take a photo"), (photo) => ask(subject, photo), {
              key: "photo",
            }),
            game &&
              answer &&
              (answer.sure || mended) &&
              button(_("Keep score from here"), () => keepScore(game, answer), { icon: "play" }),
            answer && button(_("Fix"), () => mend(answer), { icon: "pencil" }),
          ),
        ),
        answer && proof(question, answer),
      ),
    );
  },
};

/** @param {string} game @param {Answer} answer */
function keepScore(game, answer) {
  const from = (/** @type {string} */ id) => keepScoreFrom({ game, id, mended: Boolean(asked.mended) });
  if (asked.subject === DICE) return from("");
  if (!answer.private) return from(answer.id);
  openDialog(_("What is in the photo?"), () => [
    h("p", {}, _("A photo of the table starts the game, and everyone sees it. A photo of your hand stays private.")),
    h(
      "div.row",
      {},
      button(_("My hand"), () => from(""), { icon: "lock" }),
      button(_("The table"), () => from(answer.id), { icon: "camera" }),
    ),
  ]);
}

/** Each change counts at once, so closing the dialog loses nothing. */
function mend(/** @type {Answer} */ answer) {
  const facts = () => asked.mended ?? answer.facts;
  /** @param {number} index @param {number | boolean} value */
  const change = (index, value) => {
    const now = facts().map((fact, at) => (at === index ? { ...fact, value } : fact));
    set(asked, { mended: answer.sure && now.every((fact, at) => fact.value === answer.facts[at].value) ? null : now });
    keepAnswer();
  };
  const finish = () => {
    if (!answer.sure) change(0, facts()[0].value); // the best guess may be right as it is
    if (asked.mended) offerReport(`answers/${answer.id}/report`, { values: facts().map(({ value }) => value) });
    else closeDialog();
  };
  openDialog(_("What is true?"), () => [
    facts().map(({ label, value }, index) =>
      typeof value === "boolean"
        ? toggle(label, value, (on) => change(index, on))
        : stepper(label, value, (count) => change(index, count)),
    ),
    button(_("Finish fixing"), finish, { icon: "check", kind: "primary" }),
  ]);
}

const scratch = () => ({ local: asked.local, remember: (/** @type {object} */ changes) => set(asked.local, changes) });

const verdict = (/** @type {import("api").Verdict} */ { word, detail, tone }) =>
  h("p.verdict", { class: tone }, h("strong", { style: fitted(word) }, word), " ", h("span", {}, detail));

/** @param {any} question @param {Answer} answer */
function proof(question, { id, width, height, proof: drawn }) {
  const size = Math.max(width, height) / 45;
  const plain = Object.keys(drawn).length > 0 && !("untaught" in drawn) && !asked.mended;
  return h(
    "div.picture.proof",
    { key: id, style: `aspect-ratio: ${width} / ${height}` },
    h("img", { src: `/api/answers/${id}/picture`, alt: _("The picture that was read") }),
    s(
      "svg.overlay",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      plain && question.proof?.(drawn, { size, ...scratch() }),
    ),
  );
}
