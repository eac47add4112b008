// Teaching the family's own pieces: one picture, then a tap for each piece.

import { attempt, get, post, send } from "../api.js";
import { h } from "../dom.js";
import { artImage } from "../parts/art.js";
import { button, card, count, fileButton, link, note } from "../parts/controls.js";
import { closeDialog, confirm, openDialog } from "../parts/dialog.js";
import { photoButton } from "../parts/photo.js";
import { hasPicture, picture } from "../parts/picture.js";
import { go, set, store } from "../store.js";
import { beginLesson, endLesson, lesson, naming } from "./lesson.js";

const taught = { labels: [], trouble: "", busy: false };

export async function meetStrangers(game) {
  const answer = await send(`teach/${game}/strangers`);
  if (!answer) return;
  beginLesson(game, answer, true);
  go(`teach/${game}`);
}

/** The meeting and the quick answers send a family here, and want them back. */
function cameFrom(game) {
  const page = location.hash.split("/")[3];
  return ["meet", "quick"].includes(page) ? `${page}/${game}` : null;
}

function know(answer, cheer = "") {
  if (!answer) return;
  set(taught, { labels: answer.labels, trouble: answer.trouble });
  set(store, { cheer });
}

export default {
  forGame: true,
  title: (game) => `Teach your ${store.games[game].title} pieces`,
  back: (game) => cameFrom(game) ?? (store.state.view?.game === game || lesson.inPlay ? "play" : `new/${game}`),

  async enter(game) {
    Object.assign(taught, { labels: [], trouble: "" });
    // A phone's photo reaches the table screen only while some game's pieces are being looked at.
    if (!store.state.host) return store.state.view || post(`look/${game}`, { if_free: true }).catch(() => {});
    const answer = await attempt(get(`teach/${game}`));
    if (answer && lesson.game === game && lesson.id !== answer.held) endLesson();
    know(answer);
  },

  draw(game) {
    if (!store.state.host) return h("div.page.narrow", {}, h("h1", {}, this.title(game)), helpFromAPhone(game));
    const onlearnt = (answer, inPlay) =>
      inPlay || cameFrom(game) ? go(cameFrom(game) ?? "play") : know(answer, "Thank you! I know these now.");
    return h(
      "div.page",
      { class: game },
      h("h1", {}, this.title(game)),
      lesson.id && lesson.game === game
        ? naming(game, taught.labels, onlearnt)
        : h("div.columns", {}, takePicture(game), shelf(game)),
    );
  },
};

function helpFromAPhone(game) {
  return card(
    "Name them on the table screen",
    h("p", {}, store.games[game].page.teaching.layOut),
    h("p", {}, "This phone can take the picture. Then, on the table screen, choose “Teach our pieces”."),
    h(
      "div.row",
      {},
      link("Be the camera", "#/lens", { icon: "camera" }),
      !store.state.view && photoButton("primary"), // in a game it would be taken for a move
    ),
  );
}

function takePicture(game) {
  const find = async (photo) => {
    set(taught, { busy: true });
    const answer = await send(`teach/${game}/picture`, photo);
    set(taught, { busy: false });
    if (answer) beginLesson(game, answer, false);
  };
  const steps = [store.games[game].page.teaching.layOut, "Take one picture from above.", "Tap what each piece is."];
  return card(
    "One picture is enough",
    h(
      "ol.steps",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
    (store.state.camera.source || store.state.reading) && picture(),
    h(
      "div.row",
      {},
      hasPicture() && button("Use this picture", () => find(new Blob()), { icon: "camera", kind: "primary" }),
      fileButton(taught.busy ? "Looking…" : "Take a photo", find, { kind: !hasPicture() && "primary", camera: true }),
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
  const known = (label) =>
    h(
      "li",
      {},
      h(
        "button.plain",
        { type: "button", title: "Rename or forget", onclick: () => openKnown(game, label) },
        artImage(game, label, teaching.name(label), true),
      ),
    );
  return card(
    any ? `${count(taught.labels.length, "piece")} learnt` : "Nothing taught yet",
    taught.trouble && note(taught.trouble, "warning", "bad"),
    any ? h("ul.known", {}, taught.labels.map(known)) : h("p.soft", {}, teaching.needed),
    h(
      "div.row",
      {},
      any && link("Save to a file", `/api/teach/${game}/export`, { icon: "save", download: true }),
      fileButton("Open a saved file", open, { icon: "open", accept: ".zip" }),
      (any || taught.trouble) && button("Forget them", forget, { icon: "bin" }),
    ),
  );
}

/** A piece that was given the wrong name, or is no piece at all. */
function openKnown(game, label) {
  const { teaching } = store.games[game].page;
  const draft = { label, turns: 0 };
  const doing = (action, body, cheer) => async () => {
    const answer = await send(`teach/${game}/${action}`, body());
    if (answer) closeDialog();
    know(answer, cheer);
  };
  const rename = doing("rename", () => ({ label, to: draft.label }), "It has its new name.");
  const remove = doing("remove", () => ({ label }), "That piece is forgotten.");
  openDialog(teaching.name(label), () => [
    teaching.editor({
      label: draft.label,
      known: taught.labels.filter((other) => other !== label),
      picture: artImage(game, label, "", true),
      change: (changed) => set(draft, { label: changed }),
      next: () => {},
    }),
    h(
      "div.row",
      {},
      button("Rename it", rename, { kind: "primary", off: draft.label === label || !teaching.complete(draft.label) }),
      button("Forget this piece", remove, { icon: "bin" }),
    ),
  ]);
}
