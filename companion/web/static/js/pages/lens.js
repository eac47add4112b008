// On a phone: be the table's camera.

import { h } from "../dom.js";
import { lens, startLens, stopLens } from "../lens.js";
import { setUpCheck } from "../parts/attention.js";
import { button, card, note } from "../parts/controls.js";
import { placingGuide } from "../parts/guide.js";

const start = () => startLens(document.querySelector("video.viewfinder"));

export default {
  title: () => "Be the camera",
  back: () => "phone",
  awake: true,
  leave: stopLens,

  draw: () => h("div.page.narrow", {}, h("h1", {}, "Be the camera"), filming()),
};

function filming() {
  const status = lens.sending
    ? note("The table screen can see this. Leave this page open.", "check", "good")
    : lens.on && note("Starting the camera…", "camera", "plain");
  return [
    h(
      "div.picture",
      { class: !lens.on && "unseen" },
      h("video.viewfinder", { "data-own": true, playsinline: true, "aria-hidden": true }),
    ),
    h("div.if-any", { role: "status" }, lens.trouble ? note(lens.trouble) : status),
    lens.sending && setUpCheck(),
    lens.on
      ? button("Stop", stopLens, { icon: "pause" })
      : button("Start the camera", start, { icon: "camera", kind: "primary big" }),
    card("Where to put it", placingGuide()),
  ];
}
