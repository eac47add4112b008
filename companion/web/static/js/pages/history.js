// Past games, and who won them.

import { attempt, get, send } from "../api.js";
import { h } from "../dom.js";
import { button, card, count, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { playAgain } from "../parts/ending.js";
import { putOnTable } from "../parts/replacing.js";
import { initial } from "../parts/scores.js";
import { set, store } from "../store.js";
import { once } from "../taps.js";

const SEAT_COLOURS = 6;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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
  title: () => "Past games",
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
    const { games, players, more } = past;
    const any = games?.length > 0;
    return h(
      "div.page",
      {},
      h(
        "div.row.spread",
        {},
        h("h1", {}, "Past games"),
        h(
          "div.row",
          {},
          any && link("Save as a spreadsheet", "/api/history/export", { icon: "save", download: true }),
          store.state.host && link("Backup and space", "#/storage", { icon: "laptop" }),
        ),
      ),
      games &&
        !any &&
        card(
          "Nothing here yet",
          h("p.soft", {}, "Every game you play is kept here, move by move."),
          h("div", {}, link("Choose a game", "#/", { kind: "primary" })),
        ),
      any &&
        h(
          "div.history",
          {},
          h(
            "div.stack",
            {},
            h("ul.stack", {}, games.map(gameRow)),
            more && button("Show earlier games", () => showEarlier(games)),
          ),
          card(
            "Players",
            players.length
              ? h("ul.list", {}, players.map(playerRow))
              : h("p.soft", {}, "Finish a game, and wins and best scores show here."),
          ),
        ),
    );
  },
};

function gameRow(entry) {
  const { id, game, title, players, options, scores, result, finished, started } = entry;
  const carryOn = () => putOnTable(`history/${id}/carry-on`);
  const remove = () =>
    confirm(`Delete this game of ${title}?`, "Its moves and pictures will be gone for good.", "Delete it", () =>
      send(`history/${id}/delete`),
    );
  return h(
    "li.card.past-game",
    { key: id, class: game },
    store.games[game]?.page.cover(),
    h(
      "div.past-words",
      {},
      h("h2", {}, finished ? result : "Not finished yet"),
      h("p", {}, players.map((name, seat) => `${name}: ${scores[seat] ?? 0}`).join(" · ")),
      h("small", {}, `${title} · ${WHEN.format(started * 1000)}`),
    ),
    h(
      "div.row",
      {},
      finished
        ? button(
            "Play again",
            once(() => playAgain(game, players, options)),
            { icon: "turn" },
          )
        : button("Carry on", carryOn, { icon: "play", kind: "primary" }),
      link("Moves", `#/review/${id}`, { icon: "list" }),
      store.state.host && button("Delete", remove, { icon: "bin", iconOnly: true, kind: "quiet" }),
    ),
  );
}

function playerRow({ name, games, wins, solo, best, best_solo }, index) {
  const listed = (scores, how) =>
    Object.entries(scores).map(([game, score]) => `${store.games[game].title}${how}: ${score}`);
  const bests = [...listed(best, ""), ...listed(best_solo, " solo")];
  return h(
    "li",
    {},
    initial(name, index % SEAT_COLOURS),
    h(
      "div.wide",
      {},
      h("strong", {}, name),
      games > 0 && h("small", {}, `${count(wins, "win")} in ${count(games, "game")}`),
      solo > 0 && h("small", {}, count(solo, "solo game")),
      bests.length > 0 && h("small", {}, `Best: ${bests.join(", ")}`),
    ),
  );
}
