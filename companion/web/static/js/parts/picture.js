// The live picture, with what was read drawn over it.

import { artOn } from "./art.js";
import { spotsOn } from "./robots.js";
import { pause, send, timeout } from "../api.js";
import { h, s } from "../dom.js";
import { middleOf, outlineOf, project } from "../geometry.js";
import { set, store } from "../store.js";
import { drawMark } from "./board.js";
import { button, link } from "./controls.js";
import { icon } from "./icons.js";
import { photoButton } from "./photo.js";
import { putOnTable } from "./replacing.js";

const FRAME_MS = 140;
const CALM_FRAME_MS = 400; // while nothing stirs; this is most of an evening
const FRAME_TIMEOUT_MS = 5000;

const live = { showing: false };

export const hasPicture = () => live.showing;

export async function showLivePicture() {
  for (;;) {
    const canvas = document.querySelector("canvas.live");
    const { camera, reading } = store.state ?? {};
    if (canvas && !document.hidden && (camera.source || reading || live.showing)) await refresh(canvas).catch(() => {});
    const calm = canvas && camera?.activity === "watching" && reading && live.showing;
    await pause(calm ? CALM_FRAME_MS : FRAME_MS);
  }
}

async function refresh(canvas) {
  const address = `/api/camera/picture?after=${encodeURIComponent(canvas.dataset.frame ?? "")}`;
  const response = await fetch(address, { signal: timeout(FRAME_TIMEOUT_MS) });
  if (!response.ok) return;
  if (response.status === 200) {
    const bitmap = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
  }
  canvas.dataset.frame = response.headers.get("Frame");
  if (live.showing !== Boolean(canvas.dataset.frame)) set(live, { showing: !live.showing });
}

/**
 * `marks` are on the game's grids, or name a loose piece by its label. `instead` is offered while there is no picture.
 * `more(reading)` draws on it. */
export function picture(marks = [], instead = null, more = spotsOn) {
  const { camera, reading } = store.state;
  const trouble = camera.fault?.code === "ended" ? "" : camera.fault?.text;
  return h(
    "div.picture",
    { class: !live.showing && "blank" },
    h("canvas.live", { "data-own": true, role: "img", "aria-label": "What the camera sees" }),
    live.showing && reading && overlay(reading, camera, marks, more),
    live.showing &&
      camera.can_resume &&
      button("Back to the camera", () => send("camera/resume"), { icon: "camera", kind: "on-picture" }),
    live.showing
      ? trouble && h("p.picture-trouble", {}, icon("warning"), trouble)
      : h(
          "div.no-picture",
          {},
          icon("camera"),
          h("p", {}, trouble || (camera.source ? "Waiting for the picture…" : "No camera is on.")),
          instead,
        ),
  );
}

function overlay(reading, camera, marks, more) {
  const onPicture = marks.flatMap(({ place, size, role, label, art, plant = 0 }) => {
    if (!place.length)
      return reading.pieces.filter((piece) => piece.label === label).map(({ outline }) => ({ role, outline }));
    const grid = reading.grids[plant];
    return grid ? [{ role, art, outline: outlineOf(place, size).map((point) => project(grid, point)) }] : [];
  });
  const refereed = [camera.question, camera.foul, camera.remark].flatMap((notice) => notice?.marks ?? []);
  const size = Math.max(reading.width, reading.height) / 55;
  const outline = (piece) =>
    s(piece.outline.length === 2 ? "polyline" : "polygon", { points: piece.outline.join(" ") });
  const doubt = (piece) => {
    const [x, y] = middleOf(piece.outline);
    return s(
      "g.doubt",
      {},
      s("title", {}, piece.doubt),
      drawMark(piece.outline, "look"),
      s("circle", { cx: x, cy: y, r: size * 0.75 }),
      s("text", { x, y, "font-size": size * 1.1 }, "?"),
    );
  };
  return s(
    "svg.overlay",
    { viewBox: `0 0 ${reading.width} ${reading.height}`, "aria-hidden": true },
    s("g.read", { class: camera.activity === "hand" && "stale" }, reading.pieces.map(outline)),
    s("g", {}, reading.pieces.filter((piece) => piece.doubt).map(doubt)),
    s(
      "g.pointed",
      {},
      onPicture.map(({ art, outline }) => art && artOn(store.state.game, art, outline)),
      [...refereed, ...onPicture].map((mark) => drawMark(mark.outline, mark.role)),
    ),
    more(reading),
  );
}

export const demoButton = (game, kind) =>
  button("Watch the demo", () => putOnTable("demo", { game }), { icon: "play", kind });

export const waysWithoutCamera = () =>
  h(
    "div.row.middle",
    {},
    photoButton(),
    link("Set up a camera", "#/camera", { icon: "camera" }),
    store.state.view
      ? store.state.host && button("Play by tapping", () => send("camera/use"), { icon: "hand" })
      : demoButton(store.state.game),
  );
