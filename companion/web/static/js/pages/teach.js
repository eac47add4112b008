// Teaching the family's own pieces: one picture, then a tap for each piece.

import { attempt, get, send } from "../api.js";
import { h } from "../dom.js";
import { artImage } from "../parts/art.js";
import { button, card, count, fileButton, link, note } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { hasPicture, picture } from "../parts/picture.js";
import { go, set, store } from "../store.js";

const taught = { labels: [], trouble: "" };
// A face is `{label, turns, skipped}`. `inPlay` lessons began with a piece that turned up during a game.
const lesson = { id: "", faces: [], index: 0, inPlay: false, besideHouseSet: false, busy: false };

function begin(answer, inPlay) {
  const faces = answer.proposals.map((label) => ({ label, turns: 0, skipped: false }));
  set(lesson, { id: answer.lesson, faces, index: 0, inPlay, besideHouseSet: Boolean(answer.beside_house_set) });
}

export async function meetStrangers(game) {
  const answer = await send(`teach/${game}/strangers`);
  if (!answer) return;
  begin(answer, true);
  go(`teach/${game}`);
}

function know(answer, cheer = "") {
  if (!answer) return;
  set(taught, { labels: answer.labels, trouble: answer.trouble });
  set(store, { cheer });
}

export default {
  forGame: true,
  title: (game) => `Teach your ${store.games[game].title} pieces`,
  back: (game) => (lesson.inPlay ? "play" : `new/${game}`),
  leave: () => Object.assign(lesson, { id: "", inPlay: false }),

  async enter(game) {
    Object.assign(taught, { labels: [], trouble: "" });
    know(await attempt(get(`teach/${game}`)));
  },

  draw(game) {
    return h(
      "div.page",
      { class: game },
      h("h1", {}, this.title(game)),
      lesson.id ? naming(game) : h("div.columns", {}, takePicture(game), shelf(game)),
    );
  },
};

function takePicture(game) {
  const find = async (photo) => {
    set(lesson, { busy: true });
    const answer = await send(`teach/${game}/picture`, photo);
    set(lesson, { busy: false });
    if (answer) begin(answer, false);
  };
  const steps = [store.games[game].page.teaching.layOut, "Take one picture from above.", "Tap what each piece is."];
  return card(
    "One picture is enough",
    h(
      "ol.steps",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
    store.state.camera.source && picture(),
    h(
      "div.row",
      {},
      store.state.camera.source &&
        hasPicture() &&
        button("Use this picture", () => find(new Blob()), { icon: "camera", kind: "primary" }),
      fileButton(lesson.busy ? "Looking…" : "Take a photo", find, { kind: !hasPicture() && "primary" }),
    ),
  );
}

function shelf(game) {
  const { teaching } = store.games[game].page;
  const any = taught.labels.length > 0;
  const open = async (file) => know(await send(`teach/${game}/import`, file), "Those pieces have been added.");
  const forget = () =>
    confirm("Forget your pieces?", "The camera will go back to the printable set's look.", "Forget them", async () =>
      know(await send(`teach/${game}/forget`)),
    );
  const known = (label) => h("li", {}, artImage(game, label, teaching.name(label), true));
  return card(
    any ? `${count(taught.labels.length, "piece")} learnt` : "Nothing taught yet",
    taught.trouble && note(taught.trouble, "warning", "bad"),
    any ? h("ul.known", {}, taught.labels.map(known)) : h("p.soft", {}, teaching.needed),
    h(
      "div.row",
      {},
      any && link("Save to a file", `/api/teach/${game}/export`, { icon: "save", download: true }),
      fileButton("Open a saved file", open, { icon: "open", accept: ".zip" }),
      (any || taught.trouble) && store.state.host && button("Forget them", forget, { icon: "bin" }),
    ),
  );
}

function naming(game) {
  const { teaching } = store.games[game].page;
  const { faces, index } = lesson;
  const face = faces[index];
  const named = ({ label, skipped }) => !skipped && teaching.complete(label);
  const step = (to) => set(lesson, { index: Math.min(to, faces.length - 1) });
  const image = (at, alt) =>
    h("img", { src: `/api/teach/${game}/face/${lesson.id}/${at}`, alt, style: `rotate: ${faces[at].turns * 90}deg` });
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
        h("span", {}, words),
        named(other) && icon("check"),
      ),
    );
  };
  const editing = {
    label: face.label,
    previous: faces[index - 1]?.label,
    known: [...taught.labels, ...faces.filter(named).map(({ label }) => label)],
    picture: image(index, `Piece ${index + 1}`),
    change: (label) => set(face, { label, skipped: false }),
    turn: () => set(face, { turns: (face.turns + 1) % 4 }),
    next: () => step(index + 1),
  };
  const leaveOut = () => {
    face.skipped = true;
    step(index + 1);
  };
  const ready = faces.flatMap((other, at) =>
    named(other) ? [{ index: at, label: other.label, turns: other.turns }] : [],
  );
  return h(
    "div.columns",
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
      h(
        "div.row",
        {},
        button(`Learn ${count(ready.length, "piece")}`, () => learn(game, ready), {
          icon: "check",
          kind: "primary",
          off: !ready.length,
        }),
        button("Start again", () => set(lesson, { id: "" }), { kind: "quiet" }),
      ),
    ),
  );
}

async function learn(game, faces) {
  const answer = await send(`teach/${game}/learn`, {
    lesson: lesson.id,
    faces,
    beside_house_set: lesson.besideHouseSet,
  });
  if (!answer) return;
  if (lesson.inPlay) return go("play");
  lesson.id = "";
  know(answer, "Thank you! I know these now.");
}
