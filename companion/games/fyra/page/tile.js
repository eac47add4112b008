// One Fyra tile: its picture, its name, and a way to enter it by finger or keyboard.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { redraw } from "/static/js/store.js";
import { announce } from "/static/js/voice.js";
import { _, list, pgettext } from "/static/js/words.js";

/** As a finger knows them. @type {Record<string, string>} */
export const FELT = { red: _("red cross"), blue: _("blue square"), yellow: _("yellow dots"), white: _("white ring") };
/** @type {Record<string, string>} */
export const NAMES = { red: _("red"), blue: _("blue"), yellow: _("yellow"), white: _("white") };
/** @type {Record<string, string>} */
export const KEYS = {
  red: pgettext("the key for red", "R"),
  blue: pgettext("the key for blue", "B"),
  yellow: pgettext("the key for yellow", "Y"),
  white: pgettext("the key for white", "W"),
};
export const COLOURS = Object.keys(FELT);

export const tileName = (/** @type {string[]} */ corners) =>
  _("a tile of {colours}", { colours: list(corners.map((colour) => NAMES[colour])) });
export const tileImage = (/** @type {string[]} */ corners, alt = tileName(corners)) =>
  artImage("fyra", corners.join("-"), alt);

/** The corners go clockwise for the keyboard too, as a finger would go round the tile.
 * @param {string[]} corners @param {(corners: string[]) => void} onchange */
export function tileEditor(corners, onchange) {
  /** @param {number} corner @param {string} colour */
  const paint = (corner, colour) => {
    onchange(corners.map((old, index) => (index === corner ? colour : old)));
    announce(FELT[colour], true);
    redraw();
  };
  const buttons = corners.map((name, corner) => {
    const onkeydown = (/** @type {KeyboardEvent & {currentTarget: Element}} */ event) => {
      const typed = COLOURS.find((colour) => KEYS[colour] === event.key.toUpperCase());
      if (!typed || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault(); // or R would also repeat
      paint(corner, typed);
      const next =
        event.currentTarget.nextElementSibling ?? event.currentTarget.closest("dialog")?.querySelector(".primary");
      if (next instanceof HTMLElement) next.focus();
    };
    const onclick = () => paint(corner, COLOURS[(COLOURS.indexOf(name) + 1) % COLOURS.length]);
    const colour = { colour: FELT[name] };
    const label = [
      _("Top left: {colour}", colour),
      _("Top right: {colour}", colour),
      _("Bottom right: {colour}", colour),
      _("Bottom left: {colour}", colour),
    ][corner];
    return h(
      "button",
      { type: "button", "aria-label": label, "data-first": corner === 0, onclick, onkeydown },
      artImage("fyra", `cell:${name}`),
    );
  });
  return h("div.tile-editor", { role: "group", "aria-label": _("The tile's corners") }, buttons);
}
