// Fix: tap what is wrong, and say what is right. Each mend counts at once. At the end a report is offered.

import { post } from "../api.js";
import { h } from "../dom.js";
import { go, playing, set, store } from "../store.js";
import { once, play, tap, tapsTaken } from "../taps.js";
import { _, number } from "../words.js";
import { button, stepper } from "./controls.js";
import { offerReport } from "./report.js";
import { liveStory, moveWords } from "./story.js";

/** @typedef {import("../store.js").View} View */

const NEWEST_MOVES = 4;

const fix = {
  game: "", // the one that is being put right
  taps: 0, // before that began
  objection: /** @type {Promise<import("api").Objected | null>} */ (Promise.resolve(null)),
};

const nameOf = (/** @type {View} */ view) => (view.id === null ? store.state.key : `${view.id}`);

export const isFixing = (/** @type {View | null} */ view) => Boolean(view && fix.game === nameOf(view));

export function startFixing(/** @type {View} */ view) {
  set(fix, { game: nameOf(view), taps: tapsTaken() });
  objectTo(view);
}

/** Keeps the pictures of the last moves, or of one past `move`, while they still show the mistake.
 * @param {View} view @param {number} [move] */
export function objectTo(view, move) {
  fix.objection =
    view.id === null ? Promise.resolve(null) : post("objections", { id: view.id, move }).catch(() => null);
  return fix.objection;
}

/** Leaving the game's pages ends it too. */
export function stopFixingUnlessAt(/** @type {RegExp} */ pages) {
  if (!pages.test(location.hash)) fix.game = "";
}

async function finish() {
  const changed = tapsTaken() > fix.taps;
  set(fix, { game: "" });
  const objection = await fix.objection;
  if (changed && objection?.has_pictures) offerReport(`objections/${objection.id}/report`);
}

/** One button for both ways, so that it keeps the focus. */
export const fixButton = (/** @type {View} */ view) =>
  isFixing(view)
    ? button(_("Finish fixing"), finish, { icon: "check", kind: "primary", key: "fix" })
    : button(_("Fix"), () => startFixing(view), { icon: "pencil", key: "fix" });

/** What is not a piece or a score: the moves, and whatever else the game keeps track of. */
export function fixPanel(/** @type {import("../game-page.js").Context} */ context) {
  const view = playing();
  const { page } = store.games[view.game];
  const moves = liveStory()
    .slice(-NEWEST_MOVES)
    .reverse()
    .map((move) =>
      h(
        "li",
        { key: `${move.number}` },
        h(
          "button",
          { type: "button", onclick: () => go(`review/0/${move.number}`) },
          h("strong", {}, number(move.number)),
          moveWords(move),
        ),
      ),
    );
  const others = view.fixes.filter(({ event }) => event.event !== "turn");
  const turns = view.fixes.filter(({ event }) => event.event === "turn");
  return [
    h("h2", {}, _("Is a move wrong, or missing?")),
    h("ol.move-list", {}, moves),
    h(
      "div.row.moves",
      {},
      button(_("Show all moves"), () => go("review/0"), { icon: "list" }),
      view.can_redo && button(_("Redo what was undone"), () => tap("redo"), { icon: "redo" }),
    ),
    h("h2", {}, _("Is something else wrong?")),
    page.pile &&
      stepper(page.pile, view.pile, (_value, by) =>
        play((/** @type {View} */ now) => ({ event: "pile", count: now.pile + by })),
      ),
    page.fixes?.(context),
    h(
      "div.row.moves",
      {},
      store.state.reading &&
        button(
          _("Carry on from this table"),
          once(() => tap("carry-on")),
          { icon: "camera" },
        ),
      [...turns, ...others].map(({ label, event }) =>
        button(
          label,
          once(() => play(event)),
          { key: label },
        ),
      ),
    ),
  ];
}
