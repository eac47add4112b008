// The table screen, and the same game on a player's phone. Every part has a place of fixed size, so nothing jumps.

import { liveContext } from "../context.js";
import { h } from "../dom.js";
import { paintOf, playerPicture } from "../parts/avatars.js";
import { activity } from "../parts/bar.js";
import { otherCalls, pressingCalls, privateAlert } from "../parts/calls.js";
import { coachCall, coachMarks } from "../parts/coach.js";
import { fitted, link } from "../parts/controls.js";
import { confetti, endingPanel, reckoning } from "../parts/ending.js";
import { fixPanel, isFixing, stopFixingUnlessAt } from "../parts/fix.js";
import { hintCall, hintMarks } from "../parts/hints.js";
import { icon } from "../parts/icons.js";
import { moveButtons } from "../parts/moves.js";
import { picture } from "../parts/picture.js";
import { isMarking, robotCalls, robotHands, robotMarks, spotsOn } from "../parts/robots.js";
import { scores } from "../parts/scores.js";
import { toolbar } from "../parts/toolbar.js";
import { store } from "../store.js";
import { play } from "../taps.js";
import { _, number } from "../words.js";

/** @typedef {import("../game-page.js").Context} Context */

const title = () => store.games[store.state.game ?? ""]?.title ?? _("The table");

/** @type {import("../main.js").Page} */
export default {
  title,
  back: () => "",
  leave: () => stopFixingUnlessAt(/^#\/review/),
  awake: true,

  inBar() {
    const { game, demo, view } = store.state;
    return [
      h("span.bar-title.at-table", {}, view?.title ?? title(), demo && h("span.tag", {}, _("Demo"))),
      activity(),
      game && link(_("How to play"), `#/how/${game}`, { icon: "book", iconOnly: true, kind: "quiet" }),
    ];
  },

  draw() {
    const { game, view, robots, guide } = store.state;
    if (!game)
      return h(
        "div.page.narrow.centred",
        {},
        h("h1", {}, _("No game is on the table")),
        link(_("Choose a game"), "#/", { kind: "primary big" }),
      );
    const context = { ...liveContext(), fixing: isFixing(view) };
    const own = context.fixing ? [] : (store.games[game].page.marks?.(context) ?? []);
    context.marks = [hintMarks(context), robotMarks(), own, coachMarks()].find((marks) => marks.length > 0) ?? [];
    const over = view?.shown.over && !context.fixing;
    // What can be done comes before the drawing and its many places, for a screen reader. The style sheet reorders them.
    return h(
      "div.table",
      {
        class: [
          game,
          over && "over",
          context.seated && "seated",
          context.fixing && "fixing",
          (robots.length > 0 || guide) && "chatty",
        ],
      },
      h("div.table-top", {}, headline(context), talk(context)),
      toolbar(context),
      h("section.panel.card", { "aria-label": _("What you can do"), tabindex: 0 }, panel(context)),
      view &&
        h("div.standings", {}, scores(view, context.fixing && { view: () => store.state.view, play }), facts(view)),
      stage(context, over && view),
      privateAlert(),
      over && confetti(),
    );
  },
};

/** Whose turn it is, and what to do, in that player's colour. */
function headline(/** @type {Context} */ { view, looking, fixing }) {
  const { reading } = store.state;
  /** @param {string | false} look @param {unknown} sign @param {string} words */
  const band = (look, sign, words) =>
    h("div.headline", { class: look }, sign, h("div.lines", {}, h("h1", { style: fitted(words) }, words)));
  if (fixing) return band("sunny", icon("pencil"), _("Tap the piece, score or move that is wrong."));
  if (looking && reading?.status === "unsure") return band("sunny", icon("question"), _("I can't be sure"));
  if (looking)
    return band(
      false,
      icon("eye"),
      !reading ? _("Show me the table") : reading.status === "empty" ? _("No pieces in view") : view.summary,
    );
  if (view.shown.over) return band("sunny", icon("trophy"), view.shown.prompt);
  const player = view.players[view.turn];
  return band(
    player && `painted ${paintOf(player, view.turn)}`,
    player && playerPicture(view.game, player, view.turn),
    view.shown.prompt,
  );
}

/** The one place where the companion speaks: whatever waits for the family, or else what has just happened. */
function talk(/** @type {Context} */ context) {
  const { happened, reading, view } = store.state;
  const calls = [pressingCalls(), view && [hintCall(context), robotCalls(), coachCall()], otherCalls()]
    .flat(3)
    .filter(Boolean);
  const doubt = reading && (!view || view.move_count === 0) && (reading.advice[0]?.text ?? reading.why);
  const news = doubt || happened || store.games[context.game].page.tagline;
  return h(
    "section.talk",
    { "aria-label": _("Messages"), tabindex: 0 },
    calls.length ? calls : h("div.lines", {}, h("p.last", { style: fitted(news) }, news)),
  );
}

function panel(/** @type {Context} */ context) {
  const { game, view, fixing } = context;
  if (fixing) return fixPanel(context);
  if (view.shown?.over) return endingPanel(view);
  return [
    moveButtons(context, view.closing && [view.closing], "primary"),
    store.games[game].page.panel(context),
    robotHands(),
  ];
}

function facts(/** @type {import("../store.js").View} */ view) {
  const { pile } = store.games[view.game].page;
  const lowest = view.lowest_wins && view.players.length > 1;
  return (
    (pile || lowest) &&
    h(
      "div.facts",
      {},
      pile && h("p.left", {}, h("span", {}, pile), " ", h("strong", {}, number(view.pile))),
      lowest && h("p.tag", {}, _("Lowest score wins")),
    )
  );
}

/** @param {Context} context @param {import("../store.js").View | null | false} [ended] */
function stage(context, ended) {
  const { camera, reading, robots } = store.state;
  const seen = reading || (camera.source && camera.fault?.code !== "missing");
  const close = !isMarking() && !robots.some(({ spot }) => spot);
  return h(
    "div.stage",
    {},
    ended && reckoning(ended),
    h(
      "section.drawing",
      { key: "drawing", "aria-label": _("The table, drawn"), tabindex: 0 },
      store.games[context.game].page.drawing(context),
    ),
    seen &&
      !ended &&
      h(
        "section.camera-side",
        { key: "camera", "aria-label": _("Camera") },
        picture({ marks: context.marks, more: spotsOn, close }),
      ),
  );
}
