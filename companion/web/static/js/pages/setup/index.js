// Set up my game: aim the camera, teach the pieces if the game needs it, and see that they are read.

import { post } from "../../api.js";
import { h } from "../../dom.js";
import { link } from "../../parts/controls.js";
import { store } from "../../store.js";
import { _, number } from "../../words.js";
import camera from "./camera.js";
import check from "./check.js";
import pieces from "./pieces.js";
import { cameFrom, needsTeaching } from "./way.js";

/**
 * @typedef {object} Step
 * @property {() => string} label
 * @property {(game: string, onward: unknown) => unknown} draw  `onward` is the button to the next step.
 * @property {(game: string) => unknown} enter
 * @property {() => unknown} [leave]
 */

/** @type {Record<string, Step>} */
const STEPS = { camera, pieces, check };

function stepsOf(/** @type {string} */ game) {
  const { teaching, meeting } = store.games[game].page;
  return ["camera", ...(teaching ? ["pieces"] : []), ...(meeting ? ["check"] : [])];
}

/** @param {string} game @param {string} part */
const stepOf = (game, part) => (stepsOf(game).includes(part) ? part : "camera");

/** @param {string} game @param {string} step */
function onward(game, step) {
  const later = stepsOf(game).slice(stepsOf(game).indexOf(step) + 1);
  const next = later.find((name) => name !== "pieces" || needsTeaching(game));
  const look = { icon: "next", kind: "primary big" };
  if (!next) return link(_("Done"), `#/${cameFrom(game)}`, { ...look, icon: "check" });
  return link(
    next === "pieces" ? _("Next: teach the pieces") : _("Next: check the reading"),
    `#/setup/${game}/${next}`,
    look,
  );
}

/** @type {import("../../main.js").Page} */
export default {
  forGame: true,
  title: () => _("Set up my game"),
  back: cameFrom,
  awake: true,

  enter(game, part) {
    post(`look/${game}`, { if_free: true }).catch(() => {}); // so that the picture is read, and a phone's photo comes through
    STEPS[stepOf(game, part)].enter(game);
  },

  leave: () => Object.values(STEPS).forEach((step) => step.leave?.()),

  draw(game, part) {
    const step = stepOf(game, part);
    const tabs = stepsOf(game).map((name, index) =>
      h(
        "li",
        {},
        h(
          "a",
          { href: `#/setup/${game}/${name}`, "aria-current": name === step ? "step" : null },
          h("span.count", {}, number(index + 1)),
          " ",
          STEPS[name].label(),
        ),
      ),
    );
    return h(
      "div.page.setup",
      { class: game },
      h(
        "div.row.spread",
        {},
        h("h1", {}, _("Set up {game}", { game: store.games[game].title })),
        h("ol.tabs", { "aria-label": _("Steps") }, tabs),
      ),
      STEPS[step].draw(game, onward(game, step)),
    );
  },
};
