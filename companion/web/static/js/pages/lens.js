// On a phone: be the table's camera.

import { h } from "../dom.js";
import { lens, startLens, stopLens } from "../lens.js";
import { button, card, note } from "../parts/controls.js";
import { placingGuide } from "../parts/guide.js";
import { _ } from "../words.js";
import { cameraAdvice } from "./setup/camera.js";

const start = () => startLens(document.querySelector("video.viewfinder"));

/** @type {import("../main.js").Page} */
export default {
  title: () => _("Be the camera"),
  back: () => "phone",
  awake: true,
  leave: () => lens.own || stopLens(),

  draw() {
    const status = lens.sending
      ? note(_("The table screen can see this. Leave this page open."), "check", "good")
      : lens.on && note(_("Starting the camera…"), "camera", "plain");
    return h(
      "div.page.narrow",
      {},
      h("h1", {}, _("Be the camera")),
      h(
        "div.picture",
        { class: !lens.on && "unseen" },
        h("video.viewfinder", { "data-own": true, playsinline: true, "aria-hidden": true }),
      ),
      h("div.if-any", { role: "status" }, lens.trouble ? note(lens.trouble) : status),
      lens.sending && cameraAdvice(),
      lens.on
        ? button(_("Stop the camera"), stopLens, { icon: "pause" })
        : button(_("Start the camera"), start, { icon: "camera", kind: "primary big" }),
      card(_("Where to put it"), placingGuide()),
    );
  },
};
