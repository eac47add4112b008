// Something to keep of a game: a result card, a time-lapse, and a link for BG Stats.

import { attempt, get } from "../api.js";
import { context } from "../context.js";
import { h } from "../dom.js";
import { button, card, link } from "../parts/controls.js";
import { resultCard } from "../parts/result-card.js";
import { set, store } from "../store.js";

const kept = { id: "", game: null, card: "", sending: false };

export default {
  title: () => "Something to keep",
  back: (id) => (`${store.state.view?.id}` === id ? "play" : "history"),

  async enter(id) {
    URL.revokeObjectURL(kept.card);
    Object.assign(kept, { id, game: null, card: "", sending: false });
    const game = await attempt(get(`history/${id}/keepsake`));
    if (!game || kept.id !== id) return;
    set(kept, { game });
    await new Promise(requestAnimationFrame); // by when its table has been drawn
    const drawing = document.querySelector(".offstage");
    if (!drawing) return;
    await Promise.allSettled([...drawing.querySelectorAll("img")].map((image) => image.decode()));
    const last = game.pictures.at(-1) === game.view.picture || game.pictures.length > game.view.move_count / 2;
    const picture = last && game.pictures.length > 0 && `/api/history/${id}/picture/${game.pictures.at(-1)}`;
    const blob = await resultCard(game, picture, drawing);
    if (kept.id === id) set(kept, { card: URL.createObjectURL(blob) });
  },

  draw(id) {
    const heading = h("h1", {}, "Something to keep");
    if (!kept.game) return h("div.page", {}, heading);
    const { view, pictures, bg_stats } = kept.game;
    const name = `${view.game}-${view.id}`;
    const drawing = store.games[view.game].page.drawing(
      context({ game: view.game, view, key: `keep ${id}`, at: view.at }),
    );
    const standing = view.players.map(({ name: who, score }) => `${who}: ${score}`).join(", ");
    const lapse = `/api/history/${id}/time-lapse`;
    return h(
      "div.page.keep",
      { class: view.game },
      heading,
      h(
        "div.columns",
        {},
        card(
          "The result",
          kept.card && h("img.keepsake", { src: kept.card, alt: `${view.result} ${standing}` }),
          kept.card && link("Save the card", kept.card, { icon: "save", kind: "primary", download: `${name}.png` }),
        ),
        h(
          "div.stack",
          {},
          card(
            "The game in a few seconds",
            pictures.length > 1
              ? [
                  h(
                    "details",
                    {},
                    h("summary", {}, "Watch it"),
                    h("img.keepsake", { src: lapse, loading: "lazy", alt: "The table, move by move" }),
                  ),
                  link("Save the time-lapse", lapse, { icon: "save", download: `${name}.gif` }),
                ]
              : h("p.soft", {}, "A time-lapse is made of the camera's pictures, and this game has none."),
          ),
          bg_stats &&
            card(
              "Send it to BG Stats",
              h(
                "p.soft",
                {},
                "The link holds the names, the scores and the date. Opening it gives them to that app's site.",
              ),
              kept.sending
                ? [
                    h("img.code", { src: `/api/history/${id}/bg-stats-code`, alt: "A QR code of the link" }),
                    link("Open BG Stats", bg_stats, { icon: "open", target: "_blank", rel: "noreferrer" }),
                  ]
                : button("Show the link and its code", () => set(kept, { sending: true })),
            ),
        ),
      ),
      h("div.offstage.drawing", { inert: true, "aria-hidden": true }, drawing),
    );
  },
};
