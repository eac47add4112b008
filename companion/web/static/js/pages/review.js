// Any game, move by move, with the picture that was taken of each. Any move can be changed, also after the end.

import { attempt, get } from "../api.js";
import { context } from "../context.js";
import { h } from "../dom.js";
import { amend, undoPast } from "../parts/amend.js";
import { scoreChart } from "../parts/chart.js";
import { button, card, link, note } from "../parts/controls.js";
import { scores } from "../parts/scores.js";
import { mendingCall, objectTo, wrongButton } from "../parts/wrong.js";
import { set, store } from "../store.js";
import { once, play, tap } from "../taps.js";

const ON_THE_TABLE = "0";

// `last` is the view after the last move. `before` is the one to play on, while a move is made afresh or is `added`.
const review = { id: "", loaded: "", story: [], view: null, last: null, at: 0, before: null, added: false };

const isLive = () => Boolean(store.state.view) && [ON_THE_TABLE, `${store.state.view.id}`].includes(review.id);
const mayChange = () => store.state.host || isLive();
const edition = () => (isLive() ? `${store.state.key} ${store.state.view.version}` : `${store.state.history}`);

async function load() {
  const { id, story, at } = review;
  review.loaded = edition();
  const answer = await get(`history/${id}`).catch((error) => set(store, { notice: error.message }));
  if (!answer || id !== review.id) return;
  Object.assign(review, { story: answer.story, last: answer.view });
  show(at === story.length ? answer.story.length : Math.min(at, answer.story.length));
}

async function show(at) {
  const { id } = review;
  set(review, { at, before: null });
  const answer = await get(`history/${id}/at/${at}`).catch(() => null);
  if (answer && at === review.at && id === review.id) set(review, answer);
}

export default {
  title: () => "Moves",
  back: (id) => (id === ON_THE_TABLE ? "play" : "history"),
  enter: (id) => Object.assign(review, { id, loaded: "", story: [], view: null, at: 0, before: null }),

  draw() {
    if (review.loaded !== edition()) load();
    const { id, view, story, before } = review;
    const save = view?.id && link("Save this game", `/api/history/${id}/export`, { icon: "save", download: true });
    const heading = h("div.row.spread", {}, h("h1", {}, view ? `${view.title}, move by move` : "Moves"), save);
    if (!view) return h("div.page", {}, heading);
    const { page } = store.games[view.game];
    const shown = context({
      game: view.game,
      view: before ?? view,
      key: `review ${id}`,
      at: before?.at,
      id: isLive() ? undefined : view.id,
      changing: before && !review.added && story[review.at - 1].event,
      play: before && makeAfresh,
    });
    shown.marks = page.marks?.(shown) ?? [];
    const photo =
      view.picture !== null &&
      !before &&
      h("img.kept-picture", {
        src: `/api/history/${id}/picture/${view.picture}?of=${view.id}`,
        alt: "The table after this move",
        key: view.picture,
        onerror: ({ target }) => target.remove(), // it has been dropped, to save room
      });
    return h(
      "div.page.review",
      { class: view.game },
      heading,
      mendingCall(view),
      card(
        null,
        scrubber(),
        before
          ? replaying()
          : [h("p.said", { "aria-live": "polite" }, wordsFor(story[view.at - 1])), mayChange() && corrections()],
      ),
      scores(shown, mayChange() && !before && view.at === story.length && { view: newest, play: playOn }),
      h(
        "div.columns.even",
        {},
        photo,
        h("section.drawing", { "aria-label": "The table, drawn", tabindex: 0 }, page.drawing(shown)),
        before && h("div.card", {}, page.panel(shown)),
      ),
      story.length > 0 &&
        h(
          "div.columns",
          {},
          card("All moves", h("ol.move-list", {}, story.map(moveRow))),
          card("Scores", scoreChart(story, view.players, review.at)),
        ),
    );
  },
};

const newest = () => (isLive() ? store.state.view : review.last);

async function playOn(...events) {
  if (isLive()) return play(...events);
  const view = review.last;
  return tap("play", { events: events.map((event) => (event instanceof Function ? event(view) : event)) }, view);
}

/** A piece that is put right on the way is no new version of the move: the move is kept, and follows it. */
function makeAfresh(...events) {
  const { at, story, added, view } = review;
  if (added && at === story.length) return playOn(...events);
  const old = story[at - 1].event;
  const isFix = ({ event }) => store.games[view.game].page.fixEvents.includes(event);
  const kept = added ? [old, ...events] : events.every(isFix) && !isFix(old) ? [...events, old] : events;
  return amend(newest(), at, kept);
}

function wordsFor(move) {
  if (!move) return "Before the first move.";
  return move.skipped
    ? "This move no longer fits, and does not count."
    : move.said || "The table was brought up to date.";
}

function scrubber() {
  const { at, story } = review;
  const position = `Move ${at} of ${story.length}`;
  return h(
    "div.row.scrubber",
    {},
    button("Earlier move", () => show(at - 1), { icon: "back", iconOnly: true, off: at === 0 }),
    h("input", {
      type: "range",
      min: 0,
      max: story.length,
      value: `${at}`,
      "aria-label": "Move",
      "aria-valuetext": position,
      oninput: ({ target }) => show(target.valueAsNumber),
    }),
    button("Later move", () => show(at + 1), { icon: "next", iconOnly: true, off: at === story.length }),
    h("strong", {}, position),
  );
}

function corrections() {
  const { id, at, last } = review;
  const playAt = (number, added) => async () => {
    const answer = await attempt(get(`history/${id}/at/${number}`));
    if (answer) set(review, { before: answer.view, added });
  };
  return h(
    "div.row",
    {},
    at > 0 && [
      button("Change this move", playAt(at - 1, false), { icon: "pencil" }),
      button(
        "It didn't happen",
        once(() => amend(newest(), at, [])),
        { icon: "bin" },
      ),
      button("Add a move after it", playAt(at, true), { icon: "plus" }),
      review.story[at - 1].source === "camera" && wrongButton(() => objectTo(last, at)),
    ],
    !isLive() && button("Undo", () => undoPast(last), { icon: "undo", off: !last.can_undo }),
  );
}

const replaying = () => [
  note(
    review.added
      ? "Make the move that was missed, and the later scores will follow."
      : "This is the table just before that move. Make the move as it really was, and the later scores will follow.",
    "pencil",
  ),
  h(
    "div",
    {},
    button("Leave it as it is", () => set(review, { before: null })),
  ),
];

function moveRow(move) {
  const chosen = move.number === review.at;
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", "aria-current": chosen ? "step" : null, onclick: () => show(move.number) },
      h("strong", {}, move.number),
      wordsFor(move),
    ),
  );
}
