// The robots at the table: what each asks for, its open hand, and its spot in the picture.

import { send } from "../api.js";
import { h, s } from "../dom.js";
import { playing, set, store } from "../store.js";
import { once } from "../taps.js";
import { _ } from "../words.js";
import { artImage } from "./art.js";
import { avatarOf } from "./avatars.js";
import { button, fileButton } from "./controls.js";
import { without } from "./hand.js";
import { cameraIsLive } from "./picture.js";

/** @typedef {import("api").RobotView} Robot */

const marking = {
  seat: /** @type {number | null} */ (null),
  key: "",
  from: /** @type {number[] | null} */ (null),
  box: /** @type {number[] | null} */ (null),
};

/** @param {string} what @param {number | null} seat @param {object} fields */
const tell = (what, seat, fields) => send(`robot/${what}`, { key: store.state.key, seat, ...fields });
const nameOf = (/** @type {number} */ seat) => playing().players[seat].name;

export const isMarking = () => marking.seat !== null && marking.key === store.state.key;
export const robotMarks = () => store.state.robots.flatMap(({ request }) => request?.marks ?? []);
export const robotWords = (/** @type {Robot} */ { seat, request }) =>
  request && _("{robot} says: {request}", { robot: nameOf(seat), request: request.words });

/** Those that are asking for something. */
export const robotCalls = () =>
  store.state.robots.map((robot) =>
    isMarking() && marking.seat === robot.seat ? markingCall(robot) : robotCall(robot),
  );

function robotCall(/** @type {Robot} */ robot) {
  const { seat, spot, request } = robot;
  if (!request?.task && !request?.wants) return null;
  const { game, players } = playing();
  const done = once(() => tell("done", seat, { request: request.number }));
  const photo = async (/** @type {File} */ file) => {
    const answer = await send(`phone/hand-photo/${game}`, file);
    if (answer) tell("hand", seat, { hand: answer.hand });
  };
  return h(
    "section.call.robot",
    { key: `robot ${seat}`, "aria-label": _("What {robot} asks for", { robot: nameOf(seat) }) },
    request.piece ? h("span.asked", {}, artImage(game, request.piece, "", true)) : avatarOf(players[seat], seat),
    h("p", {}, robotWords(robot)),
    h(
      "div.row",
      {},
      request.task && button(_("I have done it"), done, { icon: "check", kind: "primary", key: "done" }),
      request.wants > 0 && [
        cameraIsLive()
          ? !spot && markButton(robot, "primary")
          : fileButton(_("Show it a photo"), photo, { kind: "primary" }),
        button(_("There are no more"), done),
      ],
    ),
  );
}

/** @param {Robot} robot @param {string} [kind] */
const markButton = ({ seat, spot }, kind) =>
  button(
    spot ? _("Move its spot") : _("Mark its spot"),
    () => set(marking, { seat, key: store.state.key, box: null }),
    { icon: "camera", kind },
  );

/** In the panel: each robot's hand is open to all. */
export const robotHands = () => store.state.robots.map(robotHand);

function robotHand(/** @type {Robot} */ robot) {
  const { seat, hand, request } = robot;
  const { hands } = store.games[playing().game].page;
  if (!hands) return null;
  const hold = (/** @type {unknown[]} */ pieces) => tell("hand", seat, { hand: pieces });
  const add = (/** @type {unknown} */ piece) =>
    hold([...(store.state.robots.find((one) => one.seat === seat)?.hand ?? []), piece]);
  const held = hand.map((piece, index) =>
    h(
      "li",
      {},
      h(
        "button.plain",
        { type: "button", title: _("Take this out of its hand"), onclick: once(() => hold(without(hand, index))) },
        hands.image(piece),
      ),
    ),
  );
  const title = _("{robot}'s hand", { robot: nameOf(seat) });
  return h(
    "section.robot-hand",
    { key: `hand ${seat}`, "aria-label": title },
    h("h2", {}, title),
    h("ul.row", {}, held),
    request && !request.task && !request.wants && h("small", {}, request.words),
    h(
      "div.row.moves",
      {},
      button(_("Add to its hand"), () => hands.enter(add), { icon: "plus" }),
      cameraIsLive() && (robot.spot || !request?.wants) && markButton(robot),
    ),
  );
}

async function keepSpot(/** @type {number[] | null} */ spot) {
  if (await tell("spot", marking.seat, { spot })) set(marking, { seat: null });
  set(marking, { from: null, box: null });
}

function markingCall(/** @type {Robot} */ { seat, spot }) {
  const corners = [
    { label: _("Top left"), box: [0, 0, 0.34, 0.4] },
    { label: _("Top right"), box: [0.66, 0, 1, 0.4] },
    { label: _("Bottom left"), box: [0, 0.6, 0.34, 1] },
    { label: _("Bottom right"), box: [0.66, 0.6, 1, 1] },
  ];
  return h(
    "div.call.robot",
    { key: `robot ${seat}` },
    h(
      "p",
      {},
      _("Drag over the part of the picture where {robot}'s pieces will lie, or choose a corner.", {
        robot: nameOf(seat),
      }),
    ),
    h(
      "div.row",
      {},
      corners.map(({ label, box }) => button(label, () => keepSpot(box))),
      spot && button(_("Remove its spot"), () => keepSpot(null)),
      button(_("Cancel"), () => set(marking, { seat: null }), { kind: "quiet" }),
    ),
  );
}

/** For the overlay of the camera's picture. */
export function spotsOn(/** @type {import("api").ReadingView} */ { width, height }) {
  /** @typedef {PointerEvent & {currentTarget: SVGGraphicsElement}} Drag */
  const share = (/** @type {Drag} */ { currentTarget, clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [x / width, y / height].map((part) => Math.min(1, Math.max(0, part)));
  };
  const dragging = {
    onpointerdown(/** @type {Drag} */ event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      marking.from = share(event);
    },
    onpointermove(/** @type {Drag} */ event) {
      const { from } = marking;
      if (from)
        set(marking, {
          box: [Math.min, Math.max].flatMap((end) => share(event).map((part, axis) => end(part, from[axis]))),
        });
    },
    onpointerup: () => marking.from && keepSpot(marking.box ?? [...marking.from, ...marking.from]),
  };
  const spots = store.state.camera.source ? store.state.robots.map(({ spot }) => spot) : [];
  const rectangles = [...spots, marking.box].map((box) => {
    const [left, top, right, bottom] = box ?? [];
    return (
      box &&
      s("rect.robot-spot", {
        x: left * width,
        y: top * height,
        width: (right - left) * width,
        height: (bottom - top) * height,
      })
    );
  });
  return [s("g", {}, rectangles), isMarking() && s("rect.to-drag", { width, height, ...dragging })];
}
