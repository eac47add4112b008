// A picture of what a phone says of the companion's own certificate, with the two things to tap.

import { h } from "../dom.js";
import { icon } from "./icons.js";

const WARNINGS = [
  ["iPhone", "This Connection Is Not Private", "Show Details", "visit this website"],
  ["Android", "Your connection is not private", "Advanced", "Proceed"],
];

const phone = ([maker, heading, ...taps]) =>
  h(
    "figure",
    {},
    h(
      "div.phone-drawing",
      { role: "img", "aria-label": `At “${heading}”, tap ${taps.join(", and then ")}.` },
      icon("warning"),
      h("strong", {}, heading),
      taps.map((words, index) => h("span", { "data-step": index + 1 }, words)),
    ),
    h("figcaption", {}, maker),
  );

export const browserWarning = () => h("div.browser-warning", {}, WARNINGS.map(phone));
