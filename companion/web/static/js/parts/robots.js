// The robots at the table: what each asks for, its open hand, and its spot in the picture.

import { send } from "../api.js";
import { h, s } from "../dom.js";
import { set, store } from "../store.js";
import { once } from "../taps.js";
import { artImage } from "./art.js";
import { avatarOf } from "./avatars.js";
import { button, fileButton } from "./controls.js";
import { without } from "./hand.js";

const PLACES = {
  "Top left": [0, 0, 0.34, 0.4],
  "Top right": [0.66, 0, 1, 0.4],
  "Bottom left": [0, 0.6, 0.34, 1],
  "Bottom right": [0.66, 0.6, 1, 1],
};

const marking = { seat: null, key: "", from: null, box: null };

const tell = (what, seat, fields) => send(`robot/${what}`, { key: store.state.key, seat, ...fields });
const handOf = (seat) => store.state.robots.find((robot) => robot.seat === seat).hand;

export const isMarking = () => marking.seat !== null && marking.key === store.state.key;
export const robotMarks = () => store.state.robots.flatMap(({ request }) => request?.marks ?? []);
export const robotWords = ({ seat, request }) => request && `${store.state.view.players[seat].name}: ${request.words}`;

/** With `brief`, only those that are asking for something. */
export function robotCalls(brief) {
  const { robots, view } = store.state;
  return robots
    .filter(({ request }) => request || !(brief || view.shown?.over))
    .map((robot) => (isMarking() && marking.seat === robot.seat ? markingCall(robot) : robotCall(robot)));
}

function robotCall({ seat, hand, spot, request }) {
  const { game, view, camera } = store.state;
  const [{ hands }, player] = [store.games[game].page, view.players[seat]];
  const hold = (pieces) => tell("hand", seat, { hand: pieces });
  const done = once(() => tell("done", seat, { request: request.number }));
  const held = (piece, index) =>
    h(
      "li",
      {},
      h(
        "button.plain",
        { type: "button", title: "It doesn't hold this", onclick: once(() => hold(without(hand, index))) },
        hands.image(piece),
      ),
    );
  const photo = async (file) => {
    const answer = await send(`phone/hand-photo/${game}`, file);
    if (answer) hold(answer.hand);
  };
  const mark = () => set(marking, { seat, key: store.state.key, box: null });
  const needsPieces = !request?.task;
  return h(
    "section.call.robot",
    { key: `robot ${seat}`, class: !(request?.task || request?.wants) && "idle", "aria-label": player.name },
    avatarOf(player, seat),
    request?.piece && h("span.asked", {}, artImage(game, request.piece, "", true)),
    h("p", {}, h("strong", {}, `${player.name}: `), request?.words ?? "I'm waiting for my turn."),
    h("ul.row.robot-hand", { "aria-label": `${player.name}'s ${hands.piece}s. Tap one to remove it` }, hand.map(held)),
    h(
      "div.row",
      {},
      request?.task && button("Done", done, { icon: "check", kind: "primary" }),
      button(`Show it a ${hands.piece}`, () => hands.enter((piece) => hold([...handOf(seat), piece])), {
        icon: "plus",
        iconOnly: !needsPieces,
        kind: request?.wants > 0 && !(camera.source && spot) && "primary",
      }),
      request?.wants > 0 && !(camera.source && spot) && fileButton(`Photo of its ${hands.piece}s`, photo),
      request?.wants > 0 && button("There are no more", done),
      camera.source &&
        button(spot ? "Move its spot" : "Mark its spot", mark, {
          icon: "camera",
          iconOnly: Boolean(spot),
          kind: !spot && "primary",
        }),
    ),
  );
}

async function keepSpot(spot) {
  if (await tell("spot", marking.seat, { spot })) set(marking, { seat: null });
  set(marking, { from: null, box: null });
}

function markingCall({ seat, spot }) {
  const { name } = store.state.view.players[seat];
  return h(
    "section.call.robot",
    { key: `robot ${seat}`, "aria-label": name },
    h("p", {}, `Drag over the part of the picture where ${name}'s pieces will lie, or choose a corner.`),
    h(
      "div.row",
      {},
      Object.entries(PLACES).map(([label, box]) => button(label, () => keepSpot(box))),
      spot && button("No spot", () => keepSpot(null)),
      button("Never mind", () => set(marking, { seat: null }), { kind: "quiet" }),
    ),
  );
}

/** For the overlay of the camera's picture. */
export function spotsOn({ width, height }) {
  const rectangle = ([left, top, right, bottom]) =>
    s("rect.robot-spot", {
      x: left * width,
      y: top * height,
      width: (right - left) * width,
      height: (bottom - top) * height,
    });
  const share = ({ currentTarget, clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    return [x / width, y / height].map((part) => Math.min(1, Math.max(0, part)));
  };
  const dragging = {
    onpointerdown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      marking.from = share(event);
    },
    onpointermove(event) {
      if (!marking.from) return;
      const corners = [Math.min, Math.max].map((end) =>
        share(event).map((part, axis) => end(part, marking.from[axis])),
      );
      set(marking, { box: corners.flat() });
    },
    onpointerup: () => marking.from && keepSpot(marking.box ?? [...marking.from, ...marking.from]),
  };
  const spots = store.state.camera.source ? store.state.robots.map(({ spot }) => spot) : [];
  return [
    s("g", {}, [...spots, marking.box].filter(Boolean).map(rectangle)),
    isMarking() && s("rect.to-drag", { width, height, ...dragging }),
  ];
}
