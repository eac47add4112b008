// The second step: teach the family's own pieces, from one picture and a tap for each.

import { attempt, get, send } from "../../api.js";
import { h } from "../../dom.js";
import { artImage } from "../../parts/art.js";
import { button, card, fileButton, link, note } from "../../parts/controls.js";
import { closeDialog, confirm, openDialog } from "../../parts/dialog.js";
import { photoButton } from "../../parts/photo.js";
import { hasPicture, picture } from "../../parts/picture.js";
import { go, set, store } from "../../store.js";
import { _, ngettext } from "../../words.js";
import { beginLesson, dropLessonsExcept, lessonOf, naming } from "./lesson.js";
import { needsTeaching, teachingOf, usesTheKit } from "./way.js";

const taught = { labels: /** @type {string[]} */ ([]), trouble: "", busy: false };

/** @param {import("api").Taught | undefined} answer */
function know(answer, cheer = "") {
  if (!answer) return;
  set(taught, { labels: answer.labels, trouble: answer.trouble });
  set(store, { cheer });
}

/** @type {import("./index.js").Step} */
export default {
  label: () => _("Teach the pieces"),

  async enter(game) {
    Object.assign(taught, { labels: [], trouble: "" });
    const answer = store.state.host && (await attempt(get(`teach/${game}`)));
    if (!answer) return;
    dropLessonsExcept(game, answer.lessons);
    know(answer);
  },

  draw(game, onward) {
    if (!store.state.host) return [helpFromAPhone(game), onward];
    const lesson = lessonOf(game);
    if (lesson)
      return naming(lesson, taught.labels, (answer) =>
        lesson.inPlay ? go("play") : know(answer, _("Thank you! I know these now.")),
      );
    const kit = () => {
      usesTheKit(game);
      go(`setup/${game}/check`);
    };
    const next = needsTeaching(game)
      ? button(_("We play with the printed kit: skip this"), kit, { icon: "print" })
      : onward;
    return h("div.columns", {}, takePicture(game), h("div.stack", {}, shelf(game), next));
  },
};

const helpFromAPhone = (/** @type {string} */ game) =>
  card(
    _("Name them on the table screen"),
    h("p", {}, teachingOf(game).layOut),
    h(
      "p",
      {},
      _("This phone can take the picture. Then choose “Set up my game” on the table screen, and “Teach the pieces”."),
    ),
    h(
      "div.row",
      {},
      link(_("Use this phone as the camera"), "#/lens", { icon: "camera" }),
      !store.state.view && photoButton("primary"), // in a game it would be taken for a move
    ),
  );

function takePicture(/** @type {string} */ game) {
  const find = async (/** @type {Blob} */ photo) => {
    set(taught, { busy: true });
    const answer = await send(`teach/${game}/picture`, photo);
    set(taught, { busy: false });
    if (answer) beginLesson(game, answer, false);
  };
  const steps = [teachingOf(game).layOut, _("Take one picture from above."), _("Tap what each piece is.")];
  const seen = store.state.camera.source || store.state.reading;
  const usable = seen && hasPicture();
  return card(
    _("One picture is enough"),
    h(
      "ol.steps",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
    seen && picture(),
    h(
      "div.row.moves",
      {},
      usable && button(_("Use this picture"), () => find(new Blob()), { icon: "camera", kind: "primary" }),
      fileButton(taught.busy ? _("Looking…") : _("Take a photo"), find, {
        kind: !usable && "primary",
        camera: true,
        key: "photo",
      }),
    ),
  );
}

function shelf(/** @type {string} */ game) {
  const teaching = teachingOf(game);
  const any = taught.labels.length > 0;
  const open = async (/** @type {File} */ file) =>
    know(await send(`teach/${game}/import`, file), _("Those pieces have been added."));
  const forget = () =>
    confirm(
      _("Forget your pieces?"),
      _("The camera will go back to the printed kit's look."),
      _("Forget them"),
      async () => know(await send(`teach/${game}/forget`)),
    );
  const known = taught.labels.map((label) =>
    h(
      "li",
      {},
      h(
        "button.plain",
        { type: "button", title: _("Rename or forget"), onclick: () => openKnown(game, label) },
        artImage(game, label, teaching.name(label), true),
      ),
    ),
  );
  return card(
    any ? ngettext("{count} piece learnt", "{count} pieces learnt", taught.labels.length) : _("Nothing taught yet"),
    taught.trouble && note(taught.trouble, "warning", "bad"),
    any ? h("ul.known", {}, known) : h("p.soft", {}, teaching.needed),
    h(
      "div.row.moves",
      {},
      any && link(_("Save them to a file"), `/api/teach/${game}/export`, { icon: "save", download: true }),
      fileButton(_("Open a saved file"), open, { icon: "open", accept: ".zip", key: "open" }),
      (any || taught.trouble) && button(_("Forget them"), forget, { icon: "bin" }),
    ),
  );
}

/** A piece that was given the wrong name, or is no piece at all. @param {string} game @param {string} label */
function openKnown(game, label) {
  const teaching = teachingOf(game);
  const draft = { label };
  /** @param {string} action @param {() => object} body @param {string} cheer */
  const doing = (action, body, cheer) => async () => {
    const answer = await send(`teach/${game}/${action}`, body());
    if (answer) closeDialog();
    know(answer, cheer);
  };
  const rename = doing("rename", () => ({ label, to: draft.label }), _("It has its new name."));
  const remove = doing("remove", () => ({ label }), _("That piece is forgotten."));
  openDialog(teaching.name(label), () => [
    teaching.editor({
      label: draft.label,
      known: taught.labels.filter((other) => other !== label),
      picture: artImage(game, label, "", true),
      change: (/** @type {string} */ changed) => set(draft, { label: changed }),
      next: () => {},
    }),
    h(
      "div.row",
      {},
      button(_("Rename it"), rename, {
        kind: "primary",
        off: draft.label === label || !teaching.complete(draft.label),
      }),
      button(_("Forget this piece"), remove, { icon: "bin" }),
    ),
  ]);
}
