// The live picture, with what was read drawn over it.

import { pause, timeout } from "../api.js";
import { h, s } from "../dom.js";
import { middleOf, outlineOf, project } from "../geometry.js";
import { set, store } from "../store.js";
import { _ } from "../words.js";
import { artOn } from "./art.js";
import { drawMark } from "./board.js";
import { icon } from "./icons.js";

/** @typedef {import("api").ReadingView} Reading */
/** @typedef {import("api").GridMark} GridMark */
/** @typedef {import("../game-page.js").Drawn} Drawn */

const FRAME_MS = 140;
const CALM_FRAME_MS = 400; // while nothing stirs; this is most of an evening
const FRAME_TIMEOUT_MS = 5000;
const ZOOM_STEPS = 8; // a close view's edges go by eighths of the picture, so that it seldom shifts
const ZOOM_MARGIN = 0.07; // of the picture, round the pieces

const live = { showing: false, shape: 16 / 9 };

export const hasPicture = () => live.showing;
export const cameraIsLive = () => Boolean(store.state.camera.source) && !store.state.camera.fault;

export async function showLivePicture() {
  for (;;) {
    const canvas = document.querySelector("canvas.live");
    const { camera, reading } = store.state ?? {};
    if (canvas instanceof HTMLCanvasElement && !document.hidden && (camera.source || reading || live.showing))
      await refresh(canvas).catch(() => {});
    const calm = canvas && camera.activity === "watching" && reading && live.showing;
    await pause(calm ? CALM_FRAME_MS : FRAME_MS);
  }
}

async function refresh(/** @type {HTMLCanvasElement} */ canvas) {
  const address = `/api/camera/picture?after=${encodeURIComponent(canvas.dataset.frame ?? "")}`;
  const response = await fetch(address, { signal: timeout(FRAME_TIMEOUT_MS) });
  if (!response.ok) return;
  if (response.status === 200) {
    const bitmap = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }
  canvas.dataset.frame = response.headers.get("Frame") ?? "";
  const [showing, shape] = [Boolean(canvas.dataset.frame), canvas.width / canvas.height];
  if (live.showing !== showing || (showing && live.shape !== shape)) set(live, { showing, shape });
}

/**
 * @param {object} [options]
 * @param {readonly GridMark[]} [options.marks] On the game's grids, or naming a loose piece by its label.
 * @param {(reading: Reading) => Drawn} [options.more] Draws on it.
 * @param {boolean} [options.close] It closes in on the pieces.
 */
export function picture({ marks = [], more, close } = {}) {
  const { camera, reading } = store.state;
  const trouble = camera.fault?.code === "ended" ? "" : camera.fault?.text;
  const [left, top, right, bottom] = close && reading ? aroundThePieces(reading) : [0, 0, 1, 1];
  const framing = `--shape: ${live.shape}; --across: ${right - left}; --down: ${bottom - top}; --x: ${(left + right) / 2}; --y: ${(top + bottom) / 2}`;
  return h(
    "div.picture",
    { class: !live.showing && "blank" },
    h(
      "div.frame",
      { style: framing },
      h("canvas.live", { "data-own": true, role: "img", "aria-label": _("What the camera sees") }),
      live.showing && reading && overlay(reading, marks, more),
    ),
    live.showing
      ? trouble && h("p.picture-trouble", {}, icon("warning"), trouble)
      : h(
          "div.no-picture",
          {},
          icon("camera"),
          h("p", {}, trouble || (camera.source ? _("Waiting for the picture…") : _("No camera is on."))),
        ),
  );
}

/** Left, top, right and bottom, as shares of the picture. */
function aroundThePieces(/** @type {Reading} */ { pieces, width, height }) {
  const points = pieces.flatMap(({ outline }) => outline);
  if (!points.length) return [0, 0, 1, 1];
  const shares = [width, height].map((size, axis) => points.map((point) => point[axis] / size));
  const low = shares.map((all) => Math.floor(ZOOM_STEPS * (Math.min(...all) - ZOOM_MARGIN)) / ZOOM_STEPS);
  const high = shares.map((all) => Math.ceil(ZOOM_STEPS * (Math.max(...all) + ZOOM_MARGIN)) / ZOOM_STEPS);
  return [...low, ...high].map((share) => Math.min(1, Math.max(0, share)));
}

/** @param {Reading} reading @param {readonly GridMark[]} marks @param {(reading: Reading) => Drawn} [more] */
function overlay(reading, marks, more) {
  const { camera, game } = store.state;
  const onPicture = marks.flatMap(({ place, size, role, label, art, plant }) => {
    if (!place.length)
      return reading.pieces.filter((piece) => piece.label === label).map(({ outline }) => ({ role, outline, art: "" }));
    const grid = reading.grids[plant ?? 0];
    return grid
      ? [
          {
            role,
            art: art ?? "",
            outline: outlineOf(place, size ?? 1).map((/** @type {any} */ point) => project(grid, point)),
          },
        ]
      : [];
  });
  const refereed = [camera.question, camera.foul, camera.remark].flatMap((notice) => notice?.marks ?? []);
  const size = Math.max(reading.width, reading.height) / 55;
  const outlines = reading.pieces.map(({ outline }) =>
    s(outline.length === 2 ? "polyline" : "polygon", { points: outline.join(" ") }),
  );
  const doubts = reading.pieces
    .filter(({ doubt }) => doubt)
    .map(({ outline, doubt }) => {
      const [x, y] = middleOf(outline);
      const sign = [s("circle", { cx: x, cy: y, r: size * 0.75 }), s("text", { x, y, "font-size": size * 1.1 }, "?")];
      return s("g.doubt", {}, s("title", {}, doubt), drawMark(outline, "look"), sign);
    });
  return s(
    "svg.overlay",
    { viewBox: `0 0 ${reading.width} ${reading.height}`, "aria-hidden": true },
    s("g.read", { class: camera.activity === "hand" && "stale" }, outlines),
    s("g", {}, doubts),
    s(
      "g.pointed",
      {},
      onPicture.map(({ art, outline }) => art && artOn(game, art, outline)),
      [...refereed, ...onPicture].map((mark) => drawMark(mark.outline, mark.role)),
    ),
    more?.(reading),
  );
}
