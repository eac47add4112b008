// The first page: choose a game.

import { ON_THE_HOME_PAGE, questionButton } from "./quick.js";
import { attempt, post, send } from "../api.js";
import { h } from "../dom.js";
import { lapsedSharing } from "../parts/attention.js";
import { button, link, note } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { demoButton } from "../parts/picture.js";
import { set, store } from "../store.js";

export default {
  title: () => "Table Companion",

  draw() {
    const { host, can_quit, troubles } = store.state;
    const games = h("ul.games", {}, Object.values(store.games).map(gameCard));
    // On a phone they come first, since the games fill its screen.
    const questions = h("ul.questions", { "aria-label": "Quick answers" }, ON_THE_HOME_PAGE.map(questionButton));
    return h(
      "div.page",
      {},
      h("h1.greeting", {}, "What shall we play?"),
      troubles.map((trouble) => note(trouble, "warning", "bad")),
      lapsedSharing(),
      underWay(),
      host ? [games, h("h2", {}, "Or settle something, with no set-up"), questions] : [questions, games],
      cameraNote(),
      h(
        "nav.row.more",
        { "aria-label": "More" },
        link("Camera", "#/camera", { icon: "camera" }),
        host ? link("Phones", "#/phones", { icon: "phone" }) : link("This phone", "#/phone", { icon: "phone" }),
        link("Past games", "#/history", { icon: "trophy" }),
        demoButton(),
        can_quit && button("Quit", askToQuit, { icon: "close" }),
      ),
    );
  },
};

const askToQuit = () => confirm("Quit Table Companion?", "Your game will be there next time.", "Quit", () => quit());

async function quit(anyway = false) {
  const asking = (error) => {
    if (error.code !== "unsaved") throw error;
    confirm("The last moves are not saved", error.message, "Quit, and lose them", () => quit(true));
  };
  if (await attempt(post("quit", { anyway }).catch(asking))) set(store, { online: false });
}

function gameCard({ game, title, min_players, max_players, page }) {
  const words = h(
    "div.game-words",
    {},
    h("h2", {}, title),
    h("p", {}, page.tagline),
    h("small.row", {}, icon("person"), `${min_players} to ${max_players} players`),
  );
  return h("li", {}, h("a.game-card", { href: `#/new/${game}`, class: game }, page.cover(), words));
}

function underWay() {
  const { view, demo } = store.state;
  if (!view || (view.shown.over && !demo)) return null;
  const words = demo
    ? `The ${view.title} demo is playing.`
    : `${view.title}, with ${view.players.map(({ name }) => name).join(", ")}`;
  return h(
    "div.call.question",
    {},
    icon("play"),
    h("p", {}, h("strong", {}, words)),
    h(
      "div.row",
      {},
      link(demo ? "Watch" : "Carry on", "#/play", { kind: "primary" }),
      demo && button("Leave the demo", () => send("demo/end")),
    ),
  );
}

function cameraNote() {
  const { fault } = store.state.camera;
  return fault && !["waiting", "ended"].includes(fault.code) && note(fault.text, "camera", "plain");
}
