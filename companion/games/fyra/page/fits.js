// Where the tiles in hand may go: as a list, and as places to tap in the drawing.

import { h } from "/static/js/dom.js";
import { button, count } from "/static/js/parts/controls.js";
import { without } from "/static/js/parts/hand.js";
import { once } from "/static/js/taps.js";
import { announce } from "/static/js/voice.js";
import { tileImage } from "./tile.js";

export const square = ({ col, row }) => [
  [col, row],
  [col + 1, row],
  [col + 1, row + 1],
  [col, row + 1],
];

const fitKey = ({ col, row, corners }) => `${col} ${row} ${corners}`;
const samePlace = (one, other) => one.col === other.col && one.row === other.row;
const sameWay = (one, other) => `${one.corners}` === `${other.corners}`;
const after = (fits, fit) => fits[(fits.indexOf(fit) + 1) % fits.length];

/** The corners as they are drawn, when the drawing is turned. */
const asDrawn = (corners, quarters) => corners.map((_, corner) => corners[(corner + 4 - quarters) % 4]);

export const chosenFit = ({ view, local }) => view.fits.find((fit) => fitKey(fit) === local.fit) ?? view.fits[0];

function choose({ remember }, fit) {
  remember({ fit: fitKey(fit) });
  announce(fit.words);
}

/** A tap on a cell moves the tile onto it, and further taps go through the other ways in which it covers that cell. */
export function chooserAt(context, place) {
  const chosen = chosenFit(context);
  const here = context.view.fits.filter((fit) => square(fit).some((cell) => `${cell}` === `${place}`));
  const ways = chosen?.overlap ? here : here.filter((fit) => sameWay(fit, chosen));
  return ways.length > 0 && (() => choose(context, after(ways, chosen)));
}

export function fitList(context) {
  const { view, play, seated, hand, setHand } = context;
  const chosen = chosenFit(context);
  const lay = async () => (await play(chosen.event)) && !seated && setHand(without(hand, chosen.tile));
  const next = (label, alike, name) =>
    button(
      label,
      () =>
        choose(
          context,
          after(
            view.fits.filter((fit) => alike(fit, chosen)),
            chosen,
          ),
        ),
      { icon: name },
    );
  const details = [
    h(
      "div.row.moves",
      { key: "laying" },
      play && button("Lay it here", once(lay), { kind: "primary" }),
      !chosen.overlap && [next("Turn it", samePlace, "turn"), next("Next place", sameWay, "next")],
      button("Say where", () => announce(chosen.words, true)),
    ),
    h("p", {}, chosen.words),
  ];
  if (!chosen.overlap) return [h("h3", {}, "Nothing matches. Tap a place beside the pile."), details];
  const row = (fit) =>
    h(
      "li",
      { key: fitKey(fit) },
      h(
        "button.pick",
        { type: "button", "aria-pressed": fit === chosen, onclick: () => context.remember({ fit: fitKey(fit) }) },
        tileImage(asDrawn(fit.corners, view.turned), ""),
        h("strong", { "aria-hidden": true }, `Matches ${count(fit.overlap, "corner")}`),
        h("span.unseen", {}, fit.words),
      ),
      fit === chosen && details,
    );
  return [
    h("h3", { "aria-live": "polite" }, `${count(view.fits.length, "place")} to lay`),
    h("ol.picks", {}, view.fits.map(row)),
  ];
}
