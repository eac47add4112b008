// The table screen's few buttons. They stay where they are, whatever happens.

import { send } from "../api.js";
import { h } from "../dom.js";
import { go, store } from "../store.js";
import { tap } from "../taps.js";
import { _ } from "../words.js";
import { button, link } from "./controls.js";
import { fixButton } from "./fix.js";
import { hintButton } from "./hints.js";
import { photoButton } from "./photo.js";
import { cameraIsLive } from "./picture.js";

export function toolbar(/** @type {import("../game-page.js").Context} */ context) {
  const { view, demo } = store.state;
  return h(
    "nav.toolbar",
    { "aria-label": _("Game") },
    view
      ? [
          button(_("Undo"), () => tap("undo"), { icon: "undo", off: !view.can_undo, key: "undo" }),
          fixButton(view),
          hintButton(context),
        ]
      : link(_("Start a game"), `#/new/${context.game}`, { icon: "play", kind: "primary" }),
    demo ? demoButtons(context.game) : !cameraIsLive() && photoButton(),
  );
}

function demoButtons(/** @type {string} */ showing) {
  const games = Object.keys(store.games).filter((game) => store.games[game].boxed);
  const game = games[(games.indexOf(showing) + 1) % games.length];
  return [
    button(_("Next demo"), () => send("demo", { game }), { icon: "next" }),
    button(_("Leave the demo"), async () => (await send("demo/end")) && go(""), { kind: "primary" }),
  ];
}
