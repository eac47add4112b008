// The table screen, and the same game on a player's phone. With no game running it shows what the pieces mean.

import { coachCall, coachMarks } from "../parts/coach.js";
import { robotCalls, robotMarks } from "../parts/robots.js";
import { inTheRoom, roomStage } from "../parts/room.js";
import { mendingCall } from "../parts/wrong.js";
import { liveContext } from "../context.js";
import { h } from "../dom.js";
import { attention, privateAlert, setUpCheck } from "../parts/attention.js";
import { link } from "../parts/controls.js";
import { confetti, endingPanel } from "../parts/ending.js";
import { hintMarks, hintPanel } from "../parts/hints.js";
import { icon } from "../parts/icons.js";
import { moveButtons } from "../parts/moves.js";
import { picture, waysWithoutCamera } from "../parts/picture.js";
import { scores } from "../parts/scores.js";
import { toolbar } from "../parts/toolbar.js";
import { store } from "../store.js";
import { play } from "../taps.js";

const title = () => store.games[store.state.game]?.title ?? "The table";

export default {
  title,
  barTitle: () => [title(), store.state.demo && h("span.tag", {}, "Demo")],
  back: () => "",
  awake: true,
  showsActivity: true,

  draw() {
    const { game, camera, reading } = store.state;
    if (!game)
      return h(
        "div.page.narrow.centred",
        {},
        h("h1", {}, "No game is on the table"),
        link("Choose a game", "#/", { kind: "primary big" }),
      );
    const { page } = store.games[game];
    const context = liveContext();
    const { view, looking, seated } = context;
    const own = page.marks?.(context) ?? [];
    context.marks = [hintMarks(context), robotMarks(), own, coachMarks()].find((marks) => marks.length > 0) ?? [];
    const room = inTheRoom();
    const byHand = !looking && !camera.source && !reading;
    const beginning = looking || view.move_count === 0;
    return h(
      "div.table",
      { class: [game, view.shown?.over && "over", seated && "seated", byHand && "by-hand", room && "room"] },
      h("div.table-top", {}, headline(context), !looking && scores(context, { view: () => store.state.view, play })),
      privateAlert(),
      attention(),
      h(
        "div.if-any.stack",
        {},
        mendingCall(store.state.view),
        coachCall(),
        view.players && robotCalls(room),
        room && hintPanel(context),
      ),
      room
        ? roomStage(context)
        : h(
            "div.stage",
            {},
            !byHand &&
              h(
                "section.camera-side",
                { "aria-label": "Camera" },
                picture(context.marks, waysWithoutCamera()),
                (beginning || reading?.status !== "ok") && setUpCheck(),
              ),
            h("section.drawing", { "aria-label": "The table, drawn", tabindex: 0 }, page.drawing(context)),
            h(
              "section.panel.card",
              { "aria-label": "What you can do", tabindex: 0 },
              view.shown?.over
                ? endingPanel(context)
                : [
                    moveButtons(context, view.closing && [view.closing], "primary"),
                    hintPanel(context),
                    page.panel(context),
                  ],
            ),
          ),
      toolbar(),
      view.shown?.over && confetti(),
    );
  },
};

// The style sheet sizes each line by its length, so that the page below doesn't jump with every move.
const lines = (first, second) =>
  h(
    "div.lines",
    {},
    h("h1", { style: `--letters: ${first.length}` }, first),
    h("p.last", { style: `--letters: ${second.length || 1}` }, second),
  );

function headline({ view, looking }) {
  const { reading } = store.state;
  if (looking) {
    if (reading?.status === "unsure") return h("div.headline.unsure", {}, lines("I can't be sure", reading.why));
    const words = !reading ? "Show me the table" : reading.status === "empty" ? "No pieces in view" : view.summary;
    return h("div.headline", {}, lines(words, "Just looking: no score is kept."));
  }
  // An announcement ends with what to do next, which the heading says already.
  const last = view.last.replace(view.shown.prompt, "").trim();
  const aim = view.lowest_wins && !view.shown?.over && h("span.tag", {}, "Fewest wins");
  return h("div.headline", {}, view.shown?.over && icon("trophy"), lines(view.shown.prompt, last), aim);
}
