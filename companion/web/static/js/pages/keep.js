// A keepsake of a game: a result card, a time-lapse, and a link for BG Stats.

import { attempt, get } from "../api.js";
import { context } from "../context.js";
import { h } from "../dom.js";
import { theScore } from "../narrator.js";
import { button, card, link } from "../parts/controls.js";
import { resultCard } from "../parts/result-card.js";
import { set, store } from "../store.js";
import { _, sentences } from "../words.js";

const kept = { id: "", game: null, card: "", sending: false };

export default {
  title: () => _("A keepsake"),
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
    const heading = h("h1", {}, _("A keepsake"));
    if (!kept.game) return h("div.page", {}, heading);
    const { view, pictures, bg_stats } = kept.game;
    const name = `${view.game}-${view.id}`;
    const drawing = store.games[view.game].page.drawing(
      context({ game: view.game, view, key: `keep ${id}`, at: view.at }),
    );
    const standing = theScore(view);
    const lapse = `/api/history/${id}/time-lapse`;
    return h(
      "div.page.keep",
      { class: view.game },
      heading,
      h(
        "div.columns",
        {},
        card(
          _("The result"),
          kept.card && h("img.keepsake", { src: kept.card, alt: sentences(view.result, standing) }),
          kept.card && link(_("Save the card"), kept.card, { icon: "save", kind: "primary", download: `${name}.png` }),
        ),
        h(
          "div.stack",
          {},
          card(
            _("The game in a few seconds"),
            pictures.length > 1
              ? [
                  h(
                    "details",
                    {},
                    h("summary", {}, _("Watch it")),
                    h("img.keepsake", { src: lapse, loading: "lazy", alt: _("The table, move by move") }),
                  ),
                  link(_("Save the time-lapse"), lapse, { icon: "save", download: `${name}.gif` }),
                ]
              : h("p.soft", {}, _("A time-lapse is made of the camera's pictures, and this game has none.")),
          ),
          bg_stats &&
            card(
              _("Send it to BG Stats"),
              h(
                "p.soft",
                {},
                _("The link holds the names, the scores and the date. Opening it gives them to that app's site."),
              ),
              kept.sending
                ? [
                    h("img.code", { src: `/api/history/${id}/bg-stats-code`, alt: _("A QR code of the link") }),
                    link(_("Open BG Stats"), bg_stats, { icon: "open", target: "_blank", rel: "noreferrer" }),
                  ]
                : button(_("Show the link and its code"), () => set(kept, { sending: true })),
            ),
        ),
      ),
      h("div.offstage.drawing", { inert: true, "aria-hidden": true }, drawing),
    );
  },
};
