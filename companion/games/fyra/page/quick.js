// Count colours: each colour is lit in turn on the picture.

import { h, s } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { FELT } from "./tile.js";
import { _ } from "/static/js/words.js";

export default {
  title: _("Count colours"),
  icon: "sparkle",
  layOut: _("Get the whole Fyra pile into the picture."),

  proof: ({ colours }, { local }) =>
    colours.map(({ colour, cells }, index) =>
      s(
        "g.lit",
        { class: local.colour && (local.colour === colour ? "chosen" : "passed"), style: `--turn: ${index}` },
        s("path", { d: `M0 0H99999V99999H0z${cells.map((outline) => `M${outline.join("L")}z`).join("")}` }),
      ),
    ),

  panel: ({ colours }, { local, remember }) =>
    colours &&
    h(
      "div.colour-counts",
      {},
      colours.map(({ colour, count }, index) =>
        h(
          "button.button",
          {
            type: "button",
            class: !local.colour && "in-turn",
            style: `--turn: ${index}`,
            "aria-pressed": local.colour === colour,
            onclick: () => remember({ colour: local.colour === colour ? null : colour }),
          },
          artImage("fyra", `cell:${colour}`, FELT[colour]),
          count,
        ),
      ),
    ),
};
