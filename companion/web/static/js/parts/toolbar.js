// Under the table: the family's last word.

import { ask } from "../pages/quick.js";
import { inTheRoom, roomButton } from "./room.js";
import { objectTo, wrongButton } from "./wrong.js";
import { send } from "../api.js";
import { h } from "../dom.js";
import { go, store } from "../store.js";
import { once, play, tap } from "../taps.js";
import { button, link, stepper } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { photoButton } from "./photo.js";

export function toolbar() {
  const { game, view, camera, demo, host, reading } = store.state;
  const pause = () => send("camera/pause", { on: !camera.paused });
  const undo = view && button("Undo", () => tap("undo"), { icon: "undo", off: !view.can_undo });
  const wrong = reading && !demo && wrongButton(() => (view ? objectTo(view) : ask(game, undefined, true)));
  if (inTheRoom() && !camera.paused) return h("nav.toolbar", { "aria-label": "Game" }, undo, wrong, roomButton());
  return h(
    "nav.toolbar",
    { "aria-label": "Game" },
    view && [
      undo,
      button("Redo", () => tap("redo"), { icon: "redo", off: !view.can_redo }),
      button("Put right", openFixes, { icon: "pencil" }),
      link("Moves", "#/review/0", { icon: "list" }),
    ],
    wrong,
    !view && link("Play this game", `#/new/${game}`, { icon: "play", kind: "primary" }),
    host &&
      camera.source &&
      button(camera.paused ? "Go on" : "Pause", pause, {
        icon: camera.paused ? "play" : "pause",
        kind: camera.paused && "primary",
      }),
    !demo && photoButton(),
    link("Rules", `#/how/${game}`, { icon: "book" }),
    !demo && (host ? link("Phones", "#/phones", { icon: "phone" }) : link("This phone", "#/phone", { icon: "phone" })),
    roomButton(),
    demo && demoChoices(game),
  );
}

function demoChoices(showing) {
  const show = ({ game, title }) => button(title, () => send("demo", { game }), { "aria-pressed": game === showing });
  const leave = async () => (await send("demo/end")) && go("");
  const chooser = () => h("div.row", { onclick: closeDialog }, Object.values(store.games).map(show));
  return [
    button("More demos", () => openDialog("Watch a demo", chooser), { icon: "eye" }),
    button("Leave the demo", leave, { kind: "primary" }),
  ];
}

function openFixes() {
  const closing = (action) => once(async () => (await action()) && closeDialog());
  openDialog("Put something right", () => {
    const { game, view, reading } = store.state;
    if (!view) return closeDialog();
    const { page } = store.games[game];
    return [
      h("p.soft", {}, `${page.howToCorrect} To change a score, tap it. To change an earlier move, open Moves.`),
      reading &&
        button(
          "Carry on from this table",
          closing(() => tap("carry-on")),
          { icon: "camera", kind: "primary" },
        ),
      h(
        "div.row",
        {},
        view.fixes.map(({ label, event }) =>
          button(
            label,
            closing(() => play(event)),
          ),
        ),
      ),
      page.pile && stepper(page.pile, view.pile, (_, by) => play((now) => ({ event: "pile", count: now.pile + by }))),
      page.fixes?.(view, play),
    ];
  });
}
