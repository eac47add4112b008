// A lesson in progress: pieces that were cut out of a picture, and what the family has called them so far.

import { send } from "../api.js";
import { h } from "../dom.js";
import { button, card, count } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { keep, set, setting, store } from "../store.js";

const KNOWN = -1;

// A face is `{at, label, turns, skipped, copies}`: of those that are alike, only the first is shown.
// `inPlay` lessons began with a piece that turned up during a game.
export const lesson = setting("lesson", {
  id: "",
  game: "",
  faces: [],
  index: 0,
  inPlay: false,
  besideHouseSet: false,
});

let movedOn = false; // by the last tap, so a double tap's second half would land on the next piece

document.addEventListener(
  "click",
  (click) => {
    if (click.detail > 1 && movedOn && click.target.closest(".naming")) {
      click.preventDefault();
      click.stopPropagation();
    } else if (click.detail === 1) movedOn = false;
  },
  { capture: true },
);

function change(target, changes) {
  set(target, changes);
  keep("lesson", lesson); // so that a reload loses nothing
}

export function beginLesson(game, answer, inPlay) {
  const copies = (at) => answer.same_as.filter((twin) => twin === at).length;
  const all = answer.proposals.map((label, at) => ({ at, label, turns: 0, skipped: false, copies: copies(at) }));
  const fresh = all.filter(({ at }) => answer.same_as[at] === null);
  const faces = fresh.length ? fresh : all.filter(({ at }) => !(answer.same_as[at] >= 0));
  change(lesson, {
    known: fresh.length && copies(KNOWN),
    id: answer.lesson,
    game,
    faces,
    index: 0,
    inPlay,
    besideHouseSet: Boolean(answer.beside_house_set),
  });
}

export const endLesson = () => change(lesson, { id: "", inPlay: false });

export function naming(game, taught, onlearnt) {
  const { teaching } = store.games[game].page;
  const { faces, index } = lesson;
  const face = faces[index];
  const named = ({ label, skipped }) => !skipped && teaching.complete(label);
  const step = (to) => {
    movedOn = true;
    change(lesson, { index: Math.min(to, faces.length - 1) });
  };
  const image = (at, alt) =>
    h("img", {
      src: `/api/teach/${game}/face/${lesson.id}/${faces[at].at ?? at}`,
      alt,
      style: `rotate: ${faces[at].turns * 90}deg`,
    });
  const thumbnail = (other, at) => {
    const words = other.skipped ? "Left out" : named(other) ? teaching.name(other.label) : "?";
    const look = {
      type: "button",
      class: named(other) && "named",
      "aria-pressed": at === index,
      onclick: () => step(at),
    };
    return h(
      "li",
      {},
      h(
        "button.button.pictured",
        look,
        image(at, `Piece ${at + 1}:`),
        h("span", {}, words, other.copies > 0 && ` ×${other.copies + 1}`),
        named(other) && icon("check"),
      ),
    );
  };
  const editing = {
    label: face.label,
    previous: faces[index - 1]?.label,
    known: [...taught, ...faces.filter((other) => other !== face && named(other)).map(({ label }) => label)],
    picture: image(index, `Piece ${index + 1}`),
    change: (label) => change(face, { label, skipped: false }),
    turn: () => change(face, { turns: (face.turns + 1) % 4 }),
    next: () => step(index + 1),
  };
  const leaveOut = () => {
    face.skipped = true;
    step(index + 1);
  };
  const ready = faces.flatMap((other, at) =>
    named(other) ? [{ index: other.at ?? at, label: other.label, turns: other.turns }] : [],
  );
  return h(
    "div.columns.naming",
    {},
    card(
      `Piece ${index + 1} of ${faces.length}`,
      teaching.editor(editing),
      h(
        "div.row",
        {},
        button("Next piece", editing.next, { icon: "next", off: index === faces.length - 1 }),
        button("Not a piece", leaveOut, { kind: "quiet" }),
      ),
    ),
    card(
      "In the picture",
      h("ul.faces", {}, faces.map(thumbnail)),
      lesson.known > 0 && h("p.soft", {}, `I know ${lesson.known} more of these already.`),
      h(
        "div.row",
        {},
        button(`Learn ${count(ready.length, "piece")}`, () => learn(game, ready, onlearnt), {
          icon: "check",
          kind: "primary",
          off: !ready.length,
        }),
        button("Start again", endLesson, { kind: "quiet" }),
      ),
    ),
  );
}

async function learn(game, faces, onlearnt) {
  const { id, besideHouseSet, inPlay } = lesson;
  const answer = await send(`teach/${game}/learn`, { lesson: id, faces, beside_house_set: besideHouseSet });
  if (!answer) return;
  endLesson();
  onlearnt(answer, inPlay);
}
