// Any game, move by move, with the picture that was taken of each. In Fix any move can be changed, also after the end.

import { attempt, get } from "../api.js";
import { context } from "../context.js";
import { h } from "../dom.js";
import { amend, undoPast } from "../parts/amend.js";
import { scoreChart } from "../parts/chart.js";
import { button, card, link, note } from "../parts/controls.js";
import { fixButton, isFixing, objectTo, stopFixingUnlessAt } from "../parts/fix.js";
import { scores } from "../parts/scores.js";
import { moveWords } from "../parts/story.js";
import { playing, set, store } from "../store.js";
import { once, play, tap } from "../taps.js";
import { _, number } from "../words.js";

/** @typedef {import("../store.js").View} View */

const ON_THE_TABLE = "0";

const review = {
  id: "",
  loaded: "",
  story: /** @type {import("api").StoryMove[]} */ ([]),
  at: Infinity, // until a move is chosen, the newest
  view: /** @type {View | null} */ (null),
  last: /** @type {View | null} */ (null), // after the last move of the `story`
  before: /** @type {View | null} */ (null), // to play on, while a move is made afresh or is `added`
  added: false,
};

const isLive = () => Boolean(store.state.view) && [ON_THE_TABLE, `${playing().id}`].includes(review.id);
const edition = () => (isLive() ? `${store.state.key} ${playing().version}` : `${store.state.history}`);

async function load() {
  const { id, story, at } = review;
  review.loaded = edition();
  const answer = await get(`history/${id}`).catch((/** @type {Error} */ error) =>
    set(store, { notice: error.message }),
  );
  if (!answer || id !== review.id) return;
  Object.assign(review, { story: answer.story, last: answer.view });
  // While a move is being put right, it stays the chosen one, whatever the camera adds.
  const follows = at === story.length && !isFixing(answer.view);
  show(follows ? answer.story.length : Math.min(at, answer.story.length));
}

async function show(/** @type {number} */ at) {
  const { id } = review;
  set(review, { at, before: null });
  const answer = await get(`history/${id}/at/${at}`).catch(() => null);
  if (answer && at === review.at && id === review.id) set(review, answer);
}

/** @type {import("../main.js").Page} */
export default {
  title: () => _("Moves"),
  back: (id) => (id === ON_THE_TABLE ? "play" : "history"),
  enter: (id, move) =>
    Object.assign(review, { id, loaded: "", story: [], view: null, at: Number(move) || Infinity, before: null }),
  leave: () => stopFixingUnlessAt(/^#\/play/),

  draw() {
    if (review.loaded !== edition()) load();
    const { id, view, last, story, before, at } = review;
    if (!view || !last) return h("div.page", {}, h("h1", {}, _("Moves")));
    const [{ page }, fixing] = [store.games[view.game], isFixing(last)];
    const afresh = fixing && before;
    const shown = context({
      game: view.game,
      view: afresh || view,
      key: `review ${id}`,
      at: afresh ? afresh.at : undefined,
      id: isLive() ? undefined : view.id,
      changing: afresh && !review.added && story[at - 1].event,
      play: afresh && makeAfresh(last),
    });
    shown.marks = page.marks?.(shown) ?? [];
    const photo = h("img.kept-picture", {
      src: `/api/history/${id}/picture/${view.picture}?of=${view.id}`,
      alt: _("The table after this move"),
      key: view.picture,
      onerror: (/** @type {{target: Element}} */ { target }) => target.remove(), // it has been dropped, to save room
    });
    const buttons = h(
      "div.row",
      {},
      (store.state.host || isLive()) && [
        fixing &&
          button(_("Undo"), () => (isLive() ? tap("undo") : undoPast(last)), { icon: "undo", off: !last.can_undo }),
        fixButton(last),
      ],
      view.id && !fixing && link(_("Save this game"), `/api/history/${id}/export`, { icon: "save", download: true }),
    );
    return h(
      "div.page.review",
      { class: view.game },
      h("div.row.spread", {}, h("h1", {}, _("{game}, move by move", { game: view.title })), buttons),
      card(
        null,
        scrubber(),
        afresh
          ? replaying()
          : [h("p.said", { "aria-live": "polite" }, moveWords(story[view.at - 1])), fixing && corrections(last)],
      ),
      scores(
        view,
        fixing &&
          !afresh &&
          view.at === story.length && { view: () => (isLive() ? playing() : review.last), play: playOn(last) },
      ),
      h(
        "div.columns.even",
        {},
        afresh && h("div.card", {}, page.panel(shown)),
        h("section.drawing", { key: "drawing", "aria-label": _("The table, drawn"), tabindex: 0 }, page.drawing(shown)),
        view.picture !== null && !afresh && photo,
      ),
      story.length > 0 &&
        h(
          "div.columns",
          {},
          card(_("All moves"), h("ol.move-list", {}, story.map(moveRow))),
          card(_("Scores"), scoreChart(story, view.players, at)),
        ),
    );
  },
};

/** @param {View} opened @returns {import("../game-page.js").Play} */
const playOn =
  (opened) =>
  (...events) => {
    const last = review.last ?? opened;
    if (isLive()) return play(...events);
    return tap("play", { events: events.map((event) => (event instanceof Function ? event(last) : event)) }, last);
  };

/** @param {View} last @returns {import("../game-page.js").Play} */
const makeAfresh =
  (last) =>
  (...events) => {
    const { at, story, added } = review;
    if (added && at === story.length) return playOn(last)(...events);
    return amend(last, at, added ? [story[at - 1].event, ...events] : events);
  };

function scrubber() {
  const { at, story } = review;
  const position = _("Move {number} of {total}", { number: at, total: story.length });
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => show(target.valueAsNumber);
  return h(
    "div.row.scrubber",
    {},
    button(_("Earlier move"), () => show(at - 1), { icon: "back", iconOnly: true, off: at === 0 }),
    h("input", {
      type: "range",
      min: 0,
      max: story.length,
      value: `${at}`,
      "aria-label": _("Move"),
      "aria-valuetext": position,
      oninput,
    }),
    button(_("Later move"), () => show(at + 1), { icon: "next", iconOnly: true, off: at === story.length }),
    h("strong", {}, position),
  );
}

function corrections(/** @type {View} */ last) {
  const { id, at, story } = review;
  // The last moves were objected to when Fix began, with all their pictures.
  const keepItsPicture = async () =>
    story[at - 1].source === "camera" && (at < story.length || !isLive()) && objectTo(last, at);
  /** @param {number} move @param {boolean} added */
  const playAt = (move, added) => async () => {
    if (!added) await keepItsPicture();
    const answer = await attempt(get(`history/${id}/at/${move}`));
    if (answer) set(review, { before: answer.view, added });
  };
  const remove = async () => {
    await keepItsPicture();
    amend(last, at, []);
  };
  return (
    at > 0 &&
    h(
      "div.row",
      {},
      button(_("It was another move"), playAt(at - 1, false), { icon: "pencil" }),
      button(_("It didn't happen"), once(remove), { icon: "bin" }),
      button(_("A move is missing after it"), playAt(at, true), { icon: "plus" }),
    )
  );
}

const replaying = () => [
  note(
    review.added
      ? _("Make the move that was missed, and the later scores will follow.")
      : _("This is the table just before that move. Make the move as it really was, and the later scores will follow."),
    "pencil",
  ),
  h(
    "div",
    {},
    button(_("Leave it as it is"), () => set(review, { before: null })),
  ),
];

function moveRow(/** @type {import("api").StoryMove} */ move) {
  const look = {
    type: "button",
    "aria-current": move.number === review.at ? "step" : null,
    onclick: () => show(move.number),
  };
  return h("li", {}, h("button", look, h("strong", {}, number(move.number)), moveWords(move)));
}
