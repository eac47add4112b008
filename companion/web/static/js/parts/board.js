// A drawing of pieces on a grid. It lies the same way up as the camera's picture, and arrow keys walk over it.

import { s } from "../dom.js";
import { middleOf, outlineOf, turnLikePicture } from "../geometry.js";
import { _ } from "../words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3; // an arrow key prefers the next piece in line to a nearer one off to the side

const cursors = new Map(); // for each board, the spot that Tab stops at

/**
 * A spot is `{place, label, picture, ontap, kind}`; `place` is a cell or a stick, as in a mark.
 * `above(turn)` draws over the spots. The board is at least `least` cells across, so that few pieces aren't huge.
 * It is turned like `grid`, or by so many `quarters` where words have to agree with it.
 * @param {{name: string, spots: any[]} & Record<string, any>} options
 */
export function board({ name, spots, grid, quarters, marks = [], above, least = 5, summary = name }) {
  const corners = [...spots, ...marks].flatMap(({ place, size }) => outlineOf(place, size));
  const [low, high] = [Math.min, Math.max].map((end) =>
    [0, 1].map((axis) => (corners.length ? end(...corners.map((point) => point[axis])) : 0)),
  );
  const [x, y] = middleOf([low, high]);
  const turn = quarters === undefined ? turnLikePicture(name, grid, [x, y]) : 90 * quarters;
  const size = [0, 1].map((axis) => Math.max(high[axis] - low[axis] + 0.5, least));
  const [width, height] = turn % 180 ? size.reverse() : size;
  const tappable = spots.filter((spot) => spot.ontap);
  const cursor =
    tappable.find((spot) => `${spot.place}` === cursors.get(name)) ??
    tappable.find((spot) => spot.picture) ??
    tappable[0];
  return s(
    "svg.board",
    {
      viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}`,
      role: cursor ? "application" : "img",
      "aria-label": cursor ? _("{name}. Use the arrow keys to move, and Enter to choose.", { name }) : summary,
      onkeydown: walk,
    },
    s(
      "g",
      { transform: `rotate(${turn} ${x} ${y})` },
      s(
        "g",
        {},
        [...spots].sort(inReadingOrder).map((spot) => drawSpot(name, spot, spot === cursor)),
      ),
      s(
        "g.above",
        { "aria-hidden": true },
        above?.(turn),
        marks.map((mark) => drawMark(outlineOf(mark.place, mark.size), mark.role)),
      ),
    ),
  );
}

const inReadingOrder = ({ place: a }, { place: b }) => a[1] - b[1] || a[0] - b[0] || a[2] - b[2] || 0;

function drawSpot(name, { place, label, picture, ontap, kind }, isCursor) {
  const behaviour = ontap && {
    role: "button",
    "aria-label": label,
    tabindex: isCursor ? 0 : -1,
    onclick: ontap,
    onfocus: () => cursors.set(name, `${place}`),
  };
  return s("g.spot", { key: `${place}`, class: [kind, !picture && "empty"], ...behaviour }, picture, reach(place));
}

/** The part of a spot that takes the tap and shows the focus. */
function reach(place) {
  const [x, y] = middleOf(outlineOf(place));
  const [width, height] = place.length === 2 ? [0.9, 0.9] : place[0] === place[2] ? [0.28, 0.72] : [0.72, 0.28];
  return s("rect.reach", { x: x - width / 2, y: y - height / 2, width, height, rx: 0.13 });
}

/** What should go is dashed and what should come is solid, so that colour is never the only sign. */
export function drawMark(outline, role) {
  const line = (name) =>
    s(outline.length === 2 ? `polyline.${name}` : `polygon.${name}`, { points: outline.join(" ") });
  return s("g.mark", { class: [role, outline.length === 2 && "thin"] }, line("halo"), line("line"));
}

/** A short text that stays upright however the board is turned. */
export function badge(text, x, y, turn, kind) {
  const half = 0.14 + 0.085 * `${text}`.length;
  return s(
    "g.badge",
    { class: kind, transform: `translate(${x} ${y}) rotate(${-turn})` },
    s("rect", { x: -half, y: -0.21, width: 2 * half, height: 0.42, rx: 0.21 }),
    s("text", { transform: "scale(0.02)", y: 5.5 }, text),
  );
}

/** A short text on a photo, `size` pixels high. */
export function numberAt(text, [x, y], size, kind) {
  const half = 0.45 + 0.27 * `${text}`.length;
  return s(
    "g.number",
    { class: kind, transform: `translate(${x} ${y}) scale(${size})` },
    s("rect", { x: -half, y: -0.7, width: 2 * half, height: 1.4, rx: 0.7 }),
    s("text", { transform: "scale(0.066)", y: 5.5 }, text),
  );
}

function walk(event) {
  const here = event.target.closest(".spot");
  if (here && (event.key === "Enter" || event.key === " ")) here.dispatchEvent(new MouseEvent("click"));
  else if (here && ARROWS[event.key]) nextSpot(here, ARROWS[event.key])?.focus();
  else return;
  event.preventDefault();
}

function nextSpot(here, [right, down]) {
  const centre = (spot) => {
    const { x, y, width, height } = spot.querySelector(".reach").getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre(here);
  const costs = [...here.parentNode.querySelectorAll("[role=button]")].map((spot) => {
    const [dx, dy] = centre(spot).map((value, axis) => value - [x, y][axis]);
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
    return { spot, ahead, cost: ahead + SIDEWAYS_COST * aside };
  });
  return costs.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost)[0]?.spot;
}

/** The empty places that share a side with these cells. */
export function placesAround(cells) {
  const taken = new Set(cells.map(String));
  const beside = cells.flatMap(([x, y]) => Object.values(ARROWS).map(([right, down]) => [x + right, y + down]));
  return [...new Map(beside.filter((place) => !taken.has(`${place}`)).map((place) => [`${place}`, place])).values()];
}

/** Names a cell by its row and column, counted from the top left of `cells`. */
export function cellNamer(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return (/** @type {number[]} */ [col, row]) =>
    _("row {row}, column {column}", { row: row - top + 1, column: col - left + 1 });
}
