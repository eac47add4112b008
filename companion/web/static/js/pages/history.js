// Past games, and who won them.

import { attempt, get, send } from "../api.js";
import { h } from "../dom.js";
import { button, card, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { playAgain } from "../parts/ending.js";
import { putOnTable } from "../parts/replacing.js";
import { avatarOf } from "../parts/avatars.js";
import { people, personCalled } from "../parts/people.js";
import { favours } from "../parts/seats.js";
import { set, store } from "../store.js";
import { once } from "../taps.js";
import { _, language, list, ngettext } from "../words.js";

const WHEN = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

const past = { games: null, players: [], more: false, edition: "" };

async function showEarlier(earlier) {
  const answer = await attempt(get(`history?before=${earlier.at(-1).id}`));
  if (answer) set(past, { ...answer, games: [...earlier, ...answer.games] });
}

/** As many games as were shown, so that the list doesn't shrink under the reader. */
async function refresh() {
  const { edition } = past;
  let fresh = { games: [], more: true };
  while (fresh.more && fresh.games.length < (past.games?.length || 1)) {
    const page = await get(`history${fresh.games.length ? `?before=${fresh.games.at(-1).id}` : ""}`).catch(() => null);
    if (!page || edition !== past.edition) return;
    fresh = { ...page, games: [...fresh.games, ...page.games] };
  }
  set(past, fresh);
}

export default {
  title: () => _("Past games"),
  back: () => "",

  enter() {
    Object.assign(past, { games: null, edition: "" });
  },

  draw() {
    const edition = `${store.state.run} ${store.state.history}`;
    if (past.edition !== edition) {
      past.edition = edition;
      refresh();
    }
    const { games, more } = past;
    const puzzlers = people().filter(
      ({ name, solved }) =>
        Object.keys(solved).length > 0 && !past.players.some((other) => personCalled(other.name)?.name === name),
    );
    const players = [...past.players, ...puzzlers];
    const any = games?.length > 0 || (games && players.length > 0);
    return h(
      "div.page",
      {},
      h(
        "div.row.spread",
        {},
        h("h1", {}, _("Past games")),
        h(
          "div.row",
          {},
          any && link(_("Save as a spreadsheet"), "/api/history/export", { icon: "save", download: true }),
          store.state.host && link(_("Backup and space"), "#/storage", { icon: "laptop" }),
        ),
      ),
      games &&
        !any &&
        card(
          _("Nothing here yet"),
          h("p.soft", {}, _("Every game you play is kept here, move by move.")),
          h("div", {}, link(_("Choose a game"), "#/", { kind: "primary" })),
        ),
      any &&
        h(
          "div.history",
          {},
          h(
            "div.stack",
            {},
            h("ul.stack", {}, games.map(gameRow)),
            more && button(_("Show earlier games"), () => showEarlier(games)),
          ),
          card(
            _("Players"),
            players.length
              ? h("ul.list", {}, players.map(playerRow))
              : h("p.soft", {}, _("Finish a game, and wins and best scores show here.")),
          ),
        ),
    );
  },
};

function standing(name, score, favoured) {
  const values = { name, score, favours: list(favoured) };
  return favoured.length ? _("{name}: {score} ({favours})", values) : _("{name}: {score}", values);
}

function gameRow(entry) {
  const { id, game, title, players, options, seats, scores, result, finished, started } = entry;
  const carryOn = () => putOnTable(`history/${id}/carry-on`);
  const remove = () =>
    confirm(
      _("Delete this game of {game}?", { game: title }),
      _("Its moves and pictures will be gone for good."),
      _("Delete it"),
      () => send(`history/${id}/delete`),
    );
  return h(
    "li.card.past-game",
    { key: id, class: game },
    store.games[game]?.page.cover(),
    h(
      "div.past-words",
      {},
      h("h2", {}, finished ? result : _("Not finished yet")),
      h(
        "p",
        {},
        players.map((name, seat) => standing(name, scores[seat] ?? 0, favours(seats[seat] ?? {}))).join(" · "),
      ),
      h("small", {}, `${title} · ${WHEN.format(started * 1000)}`),
    ),
    h(
      "div.row",
      {},
      finished
        ? button(
            _("Play again"),
            once(() => playAgain(game, players, options, seats)),
            { icon: "turn" },
          )
        : button(_("Carry on"), carryOn, { icon: "play", kind: "primary" }),
      finished && link(_("Keepsake"), `#/keep/${id}`, { icon: "photo" }),
      link(_("Moves"), `#/review/${id}`, { icon: "list" }),
      store.state.host && button(_("Delete"), remove, { icon: "bin", iconOnly: true, kind: "quiet" }),
    ),
  );
}

const gameTitles = () => Object.fromEntries(Object.values(store.games).map(({ game, title }) => [game, title]));

function playerRow({ name, games, wins, solo, best = {}, best_solo = {}, record = {}, titles = {} }, index) {
  const { avatar, solved = {} } = personCalled(name) ?? {};
  const line = ([game, title]) => {
    const puzzles = Object.values(solved[game] ?? {}).reduce((sum, some) => sum + some, 0);
    const facts = [
      record[game] && _("won {wins} of {games}, best {score}", { ...record[game], score: best[game] }),
      game in best_solo && _("best solo {score}", { score: best_solo[game] }),
      puzzles > 0 && ngettext("{count} puzzle", "{count} puzzles", puzzles),
    ].filter(Boolean);
    return facts.length > 0 && h("small", {}, _("{game}: {facts}", { game: title, facts: list(facts) }));
  };
  return h(
    "li",
    {},
    avatarOf({ name, avatar }, index),
    h(
      "div.wide",
      {},
      h("strong", {}, name),
      games > 0 &&
        h("small", {}, ngettext("Won {wins} of {count} game", "Won {wins} of {count} games", games, { wins })),
      solo > 0 && h("small", {}, ngettext("{count} solo game", "{count} solo games", solo)),
      Object.entries({ ...gameTitles(), ...titles }).map(line),
    ),
  );
}
