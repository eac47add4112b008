// Where the tiles in hand may go: as a list, and as places to tap in the drawing.

import { h } from "/static/js/dom.js";
import { button } from "/static/js/parts/controls.js";
import { without } from "/static/js/parts/hand.js";
import { once } from "/static/js/taps.js";
import { announce } from "/static/js/voice.js";
import { _, ngettext } from "/static/js/words.js";
import { tileImage } from "./tile.js";

/** @typedef {import("/static/js/game-page.js").Context<import("api").FyraView>} Context */
/** @typedef {import("api").TileFit} Fit */

export const square = (/** @type {Fit} */ { col, row }) => [
  [col, row],
  [col + 1, row],
  [col + 1, row + 1],
  [col, row + 1],
];

const fitKey = (/** @type {Fit} */ { col, row, corners }) => `${col} ${row} ${corners}`;
/** @type {(one: Fit, other: Fit) => boolean} */
const samePlace = (one, other) => one.col === other.col && one.row === other.row;
/** @type {(one: Fit, other: Fit) => boolean} */
const sameWay = (one, other) => `${one.corners}` === `${other.corners}`;

export const chosenFit = (/** @type {Context} */ { view, local }) =>
  view.fits.find((fit) => fitKey(fit) === local.fit) ?? view.fits[0];

/** @param {Context} context @param {Fit[]} fits */
function chooseNext(context, fits) {
  const fit = fits[(fits.indexOf(chosenFit(context)) + 1) % fits.length];
  context.remember({ fit: fitKey(fit) });
  announce(fit.words, true);
}

/** A tap on a cell moves the tile onto it, and further taps go through the other ways in which it covers that cell.
 * @param {Context} context @param {number[]} place */
export function chooserAt(context, place) {
  const chosen = chosenFit(context);
  const here = context.view.fits.filter((fit) => square(fit).some((cell) => `${cell}` === `${place}`));
  const ways = chosen?.overlap ? here : here.filter((fit) => sameWay(fit, chosen));
  return ways.length > 0 && (() => chooseNext(context, ways));
}

export function fitList(/** @type {Context} */ context) {
  const { view, play, seated, hand, setHand } = context;
  const chosen = chosenFit(context);
  const lay = async () => (await play?.(chosen.event)) && !seated && setHand(without(hand, chosen.tile));
  /** @param {string} label @param {typeof sameWay} alike @param {string} icon */
  const next = (label, alike, icon) =>
    button(
      label,
      () =>
        chooseNext(
          context,
          view.fits.filter((fit) => alike(fit, chosen)),
        ),
      { icon },
    );
  const details = [
    h(
      "div.row.moves",
      { key: "laying" },
      play && button(_("Lay it here"), once(lay), { kind: "primary" }),
      !chosen.overlap && [next(_("Turn it"), samePlace, "turn"), next(_("Try the next place"), sameWay, "next")],
    ),
    h("p", {}, chosen.words),
  ];
  if (!chosen.overlap) return [h("h3", {}, _("Nothing matches. Tap a place beside the pile.")), details];
  const rows = view.fits.map((fit) =>
    h(
      "li",
      { key: fitKey(fit) },
      h(
        "button.pick",
        { type: "button", "aria-pressed": fit === chosen, onclick: () => chooseNext(context, [fit]) },
        tileImage(
          fit.corners.map((_colour, corner) => fit.corners[(corner + 4 - view.turned) % 4]),
          "",
        ),
        h(
          "strong",
          { "aria-hidden": true },
          ngettext("Matches {count} corner", "Matches {count} corners", fit.overlap),
        ),
        h("span.unseen", {}, fit.words),
      ),
      fit === chosen && details,
    ),
  );
  return [h("h3", {}, ngettext("{count} place to lay", "{count} places to lay", rows.length)), h("ol.picks", {}, rows)];
}
