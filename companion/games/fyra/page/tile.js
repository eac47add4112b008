// One Fyra tile: its picture, its name, and a way to enter it by finger or keyboard.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { redraw } from "/static/js/store.js";
import { announce } from "/static/js/voice.js";

const MARKS = { red: "cross", blue: "square", yellow: "dots", white: "ring" };
const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];

export const COLOURS = Object.keys(MARKS);
export const felt = (colour) => `${colour} ${MARKS[colour]}`;
export const tileName = (corners) => `the tile ${corners.join(", ")}`;
export const tileImage = (corners, alt = tileName(corners)) => artImage("fyra", corners.join("-"), alt);

/** The corners go clockwise for the keyboard too, as a finger would go round the tile. */
export function tileEditor(corners, onchange) {
  const paint = (corner, colour) => {
    onchange(corners.map((old, index) => (index === corner ? colour : old)));
    announce(felt(colour));
    redraw();
  };
  const cornerButton = (colour, corner) => {
    const onkeydown = (event) => {
      const typed = COLOURS.find((name) => name[0] === event.key.toLowerCase());
      if (!typed || event.ctrlKey || event.metaKey) return;
      paint(corner, typed);
      const { currentTarget } = event;
      (currentTarget.nextElementSibling ?? currentTarget.closest("dialog")?.querySelector(".primary"))?.focus();
    };
    const onclick = () => paint(corner, COLOURS[(COLOURS.indexOf(colour) + 1) % COLOURS.length]);
    return h(
      "button",
      {
        type: "button",
        "aria-label": `${CORNERS[corner]}: ${felt(colour)}`,
        "data-first": corner === 0,
        onclick,
        onkeydown,
      },
      artImage("fyra", `cell:${colour}`),
    );
  };
  return h("div.tile-editor", { role: "group", "aria-label": "The tile's corners" }, corners.map(cornerButton));
}
