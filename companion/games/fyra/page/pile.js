// The pile, drawn. A tap tries a tile there, puts a corner right, or answers a puzzle.

import { h } from "/static/js/dom.js";
import { artAt, artImage } from "/static/js/parts/art.js";
import { board, placesAround } from "/static/js/parts/board.js";
import { button, capital } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { announce } from "/static/js/voice.js";
import { _ } from "/static/js/words.js";
import { chooserAt, chosenFit, square } from "./fits.js";
import { COLOURS, FELT } from "./tile.js";

/** @typedef {import("./fits.js").Context} Context */

/** @param {{col: number | null, row: number | null}} tile @param {string} role */
export const tileMark = ({ col, row }, role) => ({ place: [Number(col) + 0.5, Number(row) + 0.5], size: 2, role });

export function pile(/** @type {Context} */ context) {
  const { view, play, fixing, point } = context;
  const { cells } = view.table;
  if (!cells.length) return h("p.nothing-yet", {}, _("The pile will be drawn here."));
  const colours = new Map(cells.map(({ col, row, colour }) => [`${[col, row]}`, colour]));
  const names = new Map(view.cell_names.map(({ col, row, name }) => [`${[col, row]}`, name]));
  const places = cells.map(({ col, row }) => [col, row]);
  const trying = view.fits.length > 0 && !fixing;
  const free = trying ? view.fits.flatMap(square) : play && !view.over ? placesAround(places) : [];
  const spots = [...new Map([...places, ...free].map((place) => [`${place}`, place])).values()].map((place) => {
    const colour = colours.get(`${place}`);
    const label = colour
      ? capital(_("{colour}, {place}", { colour: FELT[colour], place: names.get(`${place}`) ?? "" }))
      : emptyName(place, names, view.turned);
    const noFit = () => announce(_("No tile fits here: {place}", { place: label }), true);
    return {
      place,
      label,
      kind: !colour && (trying ? "open fits" : "open"),
      picture: colour && artAt("fyra", `cell:${colour}`, place[0], place[1]),
      ontap: point
        ? () => point(place)
        : trying
          ? chooserAt(context, place) || noFit
          : fixing && play && (() => correctCell(play, place, label)),
    };
  });
  const [fit, last] = [trying && chosenFit(context), view.last_move];
  const laid = fit
    ? square(fit).map((place, corner) => ({ place, art: `cell:${fit.corners[corner]}` }))
    : context.marks.filter(({ art }) => art);
  return board({
    name: _("The pile"),
    summary: view.description,
    quarters: view.turned,
    spots,
    marks: context.marks.length || !last || last.col === null ? context.marks : [tileMark(last, "last")],
    above: () => laid.map(({ place, art }) => artAt("fyra", art, place[0], place[1], { width: 0.8 })),
  });
}

/** An empty place has no address of its own, so it goes by a cell beside it.
 * @param {number[]} place @param {Map<string, string>} names @param {number} quarters */
function emptyName([col, row], names, quarters) {
  const beside = [
    [col + 1, row],
    [col, row + 1],
    [col - 1, row],
    [col, row - 1],
  ].map((cell) => names.get(`${cell}`) ?? "");
  const side = beside.findIndex(Boolean);
  if (side < 0) return _("Empty, farther out");
  const cell = { place: beside[side] };
  return [
    _("Empty, left of {place}", cell),
    _("Empty, beyond {place}", cell),
    _("Empty, right of {place}", cell),
    _("Empty, on the near side of {place}", cell),
  ][(side + quarters) % 4];
}

/** @param {import("/static/js/game-page.js").Play} play @param {number[]} place @param {string} where */
function correctCell(play, [col, row], where) {
  const choose = (/** @type {string | null} */ colour) => async () =>
    (await play({ event: "cell", col, row, colour })) && closeDialog();
  openDialog(_("What is really here?"), () => [
    h("p.soft", {}, where),
    h(
      "div.row",
      {},
      COLOURS.map((colour) =>
        h(
          "button.button.pictured",
          { type: "button", onclick: choose(colour) },
          artImage("fyra", `cell:${colour}`),
          capital(FELT[colour]),
        ),
      ),
      button(_("Nothing is here"), choose(null)),
    ),
  ]);
}
