// Lessons in progress: pieces that were cut out of a picture, and what the family has called them so far. They are kept
// on this device, so that neither a reload nor another lesson loses one.

import { send } from "../../api.js";
import { h } from "../../dom.js";
import { button, card } from "../../parts/controls.js";
import { icon } from "../../parts/icons.js";
import { choose, setting } from "../../store.js";
import { _, ngettext } from "../../words.js";
import { openSetUp, teachingOf } from "./way.js";

/**
 * Of the faces that are alike, only the first is shown.
 * @typedef {{at: number, label: string, turns: number, skipped: boolean, copies: number}} Face
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} game
 * @property {Face[]} faces
 * @property {number} index  Of the face that is being named.
 * @property {number} known  Faces that are left out, since they have been taught before.
 * @property {boolean} inPlay  It began with a piece that turned up during a game.
 * @property {boolean} besideHouseSet
 */

const KNOWN = -1;

/** The oldest first. @returns {Lesson[]} */
const lessons = () => setting("lessons", []);

export const lessonOf = (/** @type {string} */ game) =>
  lessons()
    .filter((lesson) => lesson.game === game)
    .at(-1);

/** @param {string} game @param {string[]} held Those that the table still has the pictures of. */
export const dropLessonsExcept = (game, held) =>
  choose(
    "lessons",
    lessons().filter((lesson) => lesson.game !== game || held.includes(lesson.id)),
  );

const endLesson = (/** @type {Lesson} */ { id }) =>
  choose(
    "lessons",
    lessons().filter((lesson) => lesson.id !== id),
  );

/** @template {object} T @param {Lesson} lesson @param {T} part @param {Partial<T>} changes */
function change(lesson, part, changes) {
  Object.assign(part, changes);
  choose(
    "lessons",
    lessons().map((other) => (other.id === lesson.id ? lesson : other)),
  );
}

let movedOn = false; // by the last tap, so a double tap's second half would land on the next piece

document.addEventListener(
  "click",
  (click) => {
    if (click.detail > 1 && movedOn && click.target instanceof Element && click.target.closest(".naming")) {
      click.preventDefault();
      click.stopPropagation();
    } else if (click.detail === 1) movedOn = false;
  },
  { capture: true },
);

/** @param {string} game @param {import("api").LessonView & {beside_house_set?: boolean}} answer @param {boolean} inPlay */
export function beginLesson(game, answer, inPlay) {
  const copies = (/** @type {number} */ at) => answer.same_as.filter((twin) => twin === at).length;
  const all = answer.proposals.map((label, at) => ({ at, label, turns: 0, skipped: false, copies: copies(at) }));
  const fresh = all.filter(({ at }) => answer.same_as[at] === null);
  const faces = fresh.length ? fresh : all.filter(({ at }) => answer.same_as[at] === KNOWN);
  const besideHouseSet = Boolean(answer.beside_house_set);
  choose("lessons", [
    ...lessons(),
    { id: answer.lesson, game, faces, index: 0, known: fresh.length && copies(KNOWN), inPlay, besideHouseSet },
  ]);
}

export async function meetStrangers(/** @type {string} */ game) {
  const answer = await send(`teach/${game}/strangers`);
  if (!answer) return;
  beginLesson(game, answer, true);
  openSetUp(game, "pieces");
}

/** @param {Lesson} lesson @param {string[]} taught @param {(answer: import("api").Taught) => void} onlearnt */
export function naming(lesson, taught, onlearnt) {
  const { game, faces, index } = lesson;
  const teaching = teachingOf(game);
  const face = faces[index];
  const named = (/** @type {Face} */ { label, skipped }) => !skipped && teaching.complete(label);
  const step = (/** @type {number} */ to) => {
    movedOn = true;
    change(lesson, lesson, { index: Math.min(to, faces.length - 1) });
  };
  const image = (/** @type {number} */ at) =>
    h("img", {
      src: `/api/teach/${game}/face/${lesson.id}/${faces[at].at}`,
      alt: _("Piece {number}", { number: at + 1 }),
      style: `rotate: ${faces[at].turns * 90}deg`,
    });
  const thumbnails = faces.map((other, at) => {
    const name = other.skipped ? _("Left out") : named(other) ? teaching.name(other.label) : "?";
    const words = other.copies > 0 ? _("{piece} ×{count}", { piece: name, count: other.copies + 1 }) : name;
    const look = {
      type: "button",
      class: named(other) && "named",
      "aria-pressed": at === index,
      onclick: () => step(at),
    };
    return h(
      "li",
      {},
      h("button.button.pictured", look, image(at), h("span", {}, words), named(other) && icon("check")),
    );
  });
  const editing = {
    label: face.label,
    previous: faces[index - 1]?.label,
    known: [...taught, ...faces.filter((other) => other !== face && named(other)).map(({ label }) => label)],
    picture: image(index),
    change: (/** @type {string} */ label) => change(lesson, face, { label, skipped: false }),
    turn: () => change(lesson, face, { turns: (face.turns + 1) % 4 }),
    next: () => step(index + 1),
  };
  const leaveOut = () => {
    face.skipped = true;
    step(index + 1);
  };
  const ready = faces.filter(named).map(({ at, label, turns }) => ({ index: at, label, turns }));
  const learn = async () => {
    const answer = await send(`teach/${game}/learn`, {
      lesson: lesson.id,
      faces: ready,
      beside_house_set: lesson.besideHouseSet,
    });
    if (!answer) return;
    endLesson(lesson);
    onlearnt(answer);
  };
  return h(
    "div.columns.naming",
    {},
    card(
      _("Piece {number} of {total}", { number: index + 1, total: faces.length }),
      teaching.editor(editing),
      h(
        "div.row",
        {},
        button(_("Next piece"), editing.next, { icon: "next", off: index === faces.length - 1 }),
        button(_("Leave this one out"), leaveOut, { kind: "quiet" }),
      ),
    ),
    card(
      _("In the picture"),
      h("ul.faces", {}, thumbnails),
      lesson.known > 0 &&
        h(
          "p.soft",
          {},
          ngettext("I know {count} more of these already.", "I know {count} more of these already.", lesson.known),
        ),
      h(
        "div.row",
        {},
        button(ngettext("Teach {count} piece", "Teach {count} pieces", ready.length), learn, {
          icon: "check",
          kind: "primary",
          off: !ready.length,
        }),
        button(_("Drop this picture"), () => endLesson(lesson), { kind: "quiet" }),
      ),
    ),
  );
}
