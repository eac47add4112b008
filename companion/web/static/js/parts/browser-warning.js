// A picture of what a phone says of the companion's own certificate, with the two things to tap.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { _ } from "../words.js";

const WARNINGS = [
  ["iPhone", _("This Connection Is Not Private"), _("Show Details"), _("visit this website")],
  ["Android", _("Your connection is not private"), _("Advanced"), _("Proceed")],
];

const phone = ([maker, heading, ...taps]) =>
  h(
    "figure",
    {},
    h(
      "div.phone-drawing",
      {
        role: "img",
        "aria-label": _("At “{heading}”, tap “{first}”, and then “{second}”.", {
          heading,
          first: taps[0],
          second: taps[1],
        }),
      },
      icon("warning"),
      h("strong", {}, heading),
      taps.map((words, index) => h("span", { "data-step": index + 1 }, words)),
    ),
    h("figcaption", {}, maker),
  );

export const browserWarning = () => h("div.browser-warning", {}, WARNINGS.map(phone));
