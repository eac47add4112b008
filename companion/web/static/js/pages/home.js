// The first page: choose a game, or ask a quick question about one.

import { attempt, post, send } from "../api.js";
import { h } from "../dom.js";
import { lapsedSharing } from "../parts/calls.js";
import { button, call, link, note } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { putOnTable } from "../parts/replacing.js";
import { set, store } from "../store.js";
import { _, list, ngettext } from "../words.js";
import { DICE, questionButton } from "./quick.js";

/** @type {import("../main.js").Page} */
export default {
  title: () => _("Table Companion"),

  draw() {
    const { host, can_quit, troubles } = store.state;
    return h(
      "div.page",
      {},
      h("h1.greeting", {}, _("What shall we play?")),
      troubles.map((trouble) => note(trouble, "warning", "bad")),
      lapsedSharing(),
      underWay(),
      h("ul.games", {}, Object.values(store.games).map(gameCard)),
      h(
        "nav.row.more",
        { "aria-label": _("More") },
        questionButton(DICE),
        button(_("Watch the demo"), () => putOnTable("demo"), { icon: "play" }),
        host
          ? link(_("Bring in a phone"), "#/phones", { icon: "phone" })
          : link(_("Choose my seat"), "#/phone", { icon: "person" }),
        link(_("Past games"), "#/history", { icon: "trophy" }),
        can_quit && button(_("Quit"), askToQuit, { icon: "close" }),
      ),
    );
  },
};

const askToQuit = () =>
  confirm(_("Quit Table Companion?"), _("Your game will be there next time."), _("Quit"), () => quit());

async function quit(anyway = false) {
  const asking = (/** @type {Error & {code: string}} */ error) => {
    if (error.code !== "unsaved") throw error;
    confirm(_("The last moves are not saved"), error.message, _("Quit, and lose them"), () => quit(true));
  };
  if (await attempt(post("quit", { anyway }).catch(asking))) set(store, { online: false });
}

function gameCard(/** @type {import("../store.js").Game} */ { game, title, min_players, max_players, page }) {
  const players = ngettext("{least} to {count} player", "{least} to {count} players", max_players, {
    least: min_players,
  });
  const words = h(
    "div.game-words",
    {},
    h("h2", {}, title),
    h("p", {}, page.tagline),
    h("small.row", {}, icon("person"), players),
  );
  return h(
    "li.game-card",
    { class: game },
    h("a", { href: `#/new/${game}` }, page.cover(), words),
    page.quick && questionButton(game),
  );
}

function underWay() {
  const { view, demo } = store.state;
  if (!view || (view.shown.over && !demo)) return null;
  const words = demo
    ? _("The demo of {game} is playing.", { game: view.title })
    : _("{game}, with {names}", { game: view.title, names: list(view.players.map(({ name }) => name)) });
  return call("question", "play", h("strong", {}, words), [
    link(demo ? _("Watch it") : _("Carry on"), "#/play", { kind: "primary" }),
    demo && button(_("Leave the demo"), () => send("demo/end")),
  ]);
}
