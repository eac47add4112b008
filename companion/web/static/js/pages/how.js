// A game's rules on one screen, each with its diagram.

import { h } from "../dom.js";
import { tellGuide } from "../parts/coach.js";
import { button, link } from "../parts/controls.js";
import { go, store } from "../store.js";
import { _ } from "../words.js";

const isPlayed = (/** @type {string} */ game) => store.state.view?.game === game && !store.state.view.shown.over;
const back = (/** @type {string} */ game) => (isPlayed(game) ? "play" : `new/${game}`);
const title = (/** @type {string} */ game) => _("How to play {game}", { game: store.games[game].title });

/** @type {import("../main.js").Page} */
export default {
  forGame: true,
  title,
  back,

  draw(game) {
    const { page, how_to_play } = store.games[game];
    const diagrams = page.diagrams?.() ?? [];
    const guide = async () => (await tellGuide({ on: true })) && go("play");
    return h(
      "div.page.how",
      { class: game },
      h(
        "div.row.spread",
        {},
        h("h1", {}, title(game)),
        h(
          "div.row",
          {},
          isPlayed(game) &&
            store.games[game].boxed &&
            !store.state.guide &&
            button(_("Guide us as we play"), guide, { icon: "book" }),
          link(isPlayed(game) ? _("Back to the game") : _("Choose the players"), `#/${back(game)}`, {
            kind: "primary",
          }),
        ),
      ),
      h(
        "ol.rules",
        {},
        how_to_play.map((rule, index) => h("li", {}, diagrams[index], h("p", {}, rule))),
      ),
    );
  },
};
