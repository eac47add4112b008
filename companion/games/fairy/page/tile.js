// One Fairy tile: its picture, its name, and a way to say what it is.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { capital, choices } from "/static/js/parts/controls.js";
import { icon } from "/static/js/parts/icons.js";
import { _, list, ngettext } from "/static/js/words.js";

/** @typedef {{kind: string, buds: string}} Tile */

/** @type {Record<string, string>} */
export const KINDS = {
  stem: _("stem"),
  leaf: _("leaf"),
  thorn: _("thorn"),
  flower: _("flower"),
  base: _("base"),
  golden_leaf: _("golden leaf"),
  golden_thorn: _("golden thorn"),
  golden_flower: _("golden flower"),
  rot: _("rot"),
  caterpillar: _("caterpillar"),
};
const DRAWN_WITH_ONE_BUD = ["base", "rot", "caterpillar"];
/** @type {Record<string, string>} */
export const SIDES = { N: _("at the top"), E: _("on the right"), S: _("at the bottom"), W: _("on the left") };
const COMPASS = Object.keys(SIDES);

export const parse = (/** @type {string} */ label) => ({ kind: label.split(":")[0], buds: label.split(":")[1] ?? "" });
export const tileImage = (/** @type {Tile} */ { kind, buds }, alt = KINDS[kind]) =>
  artImage("fairy", `${kind}:${buds}`, alt);
export const tileWords = (/** @type {Tile} */ { kind, buds }) =>
  ngettext("{kind}, with a bud {sides}", "{kind}, with buds {sides}", buds.length, {
    kind: capital(KINDS[kind]),
    sides: list([...buds].map((side) => SIDES[side])),
  });

/** The same buds on a tile that has been turned clockwise. @param {string} buds @param {number} degrees */
export const turnBuds = (buds, degrees) =>
  COMPASS.filter((_side, at) => buds.includes(COMPASS[(at + 8 - degrees / 90) % 4])).join("");

/** A pest or a base has one bud, which is on the side that `joins` the plant. A picture's buds are as they were read.
 * @param {Tile} tile @param {(tile: Tile) => unknown} onchange @param {{picture?: unknown, joins?: string}} [options] */
export function tileEditor(tile, onchange, { picture, joins } = {}) {
  const { kind, buds } = tile;
  const single = (/** @type {string} */ other) => !picture && DRAWN_WITH_ONE_BUD.includes(other);
  const budsFor = (/** @type {string} */ chosen) => {
    if (single(chosen)) return buds.length === 1 ? buds : (joins ?? buds.slice(-1));
    return single(kind) && buds
      ? COMPASS.filter((side) => `${buds}${turnBuds(buds, 180)}`.includes(side)).join("")
      : buds;
  };
  const switches = COMPASS.map((side) => {
    const there = buds.includes(side);
    const toggled = COMPASS.filter((other) => (other === side ? !there : buds.includes(other))).join("");
    const onclick = () => onchange({ kind, buds: single(kind) ? side : toggled });
    const label = _("A bud {side}", { side: SIDES[side] });
    return h(
      "button.button.round",
      { type: "button", class: `bud-${side}`, "aria-label": label, "aria-pressed": there, onclick },
      icon(there ? "check" : "plus"),
    );
  });
  const kinds = Object.entries(KINDS).map(([value, name]) => ({
    value,
    label: capital(name),
    picture: tileImage({ kind: value, buds: DRAWN_WITH_ONE_BUD.includes(value) ? "N" : "NS" }, ""),
  }));
  return [
    h("div.bud-editor", {}, h("div.face", {}, picture ?? (buds && tileImage(tile))), switches),
    choices(_("What kind of tile?"), kinds, kind, (chosen) => onchange({ kind: chosen, buds: budsFor(chosen) })),
  ];
}
