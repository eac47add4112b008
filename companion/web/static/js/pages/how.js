// A game's rules on one screen.

import { teach } from "../parts/coach.js";
import { h } from "../dom.js";
import { button, card, link } from "../parts/controls.js";
import { go, store } from "../store.js";

const back = (game) => (store.state.view?.game === game ? "play" : `new/${game}`);

export default {
  forGame: true,
  title: (game) => `How to play ${store.games[game].title}`,
  back,

  draw(game) {
    const { page, how_to_play } = store.games[game];
    return h(
      "div.page.how",
      { class: game },
      h(
        "div.hero",
        {},
        page.cover(),
        h("h1", {}, this.title(game)),
        store.state.view?.game === game &&
          !store.state.guide &&
          button("Teach us as we play", async () => (await teach({ on: true })) && go("play")),
        link("Got it", `#/${back(game)}`, { icon: "check", kind: "primary" }),
      ),
      card(
        null,
        h(
          "ol.steps",
          {},
          how_to_play.map((step) => h("li", {}, step)),
        ),
      ),
    );
  },
};
