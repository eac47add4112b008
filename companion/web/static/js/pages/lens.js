// On a phone: be the table's camera.

import { h } from "../dom.js";
import { lens, startLens, stopLens } from "../lens.js";
import { setUpCheck } from "../parts/attention.js";
import { button, card, link, note } from "../parts/controls.js";
import { placingGuide } from "../parts/guide.js";
import { photoButton } from "../parts/photo.js";
import { store } from "../store.js";

const secure = () => location.protocol === "https:" || store.state.host;
const start = () => startLens(document.querySelector("video.viewfinder"));

export default {
  title: () => "Be the camera",
  back: () => "phone",
  awake: true,
  leave: stopLens,

  draw: () => h("div.page.narrow", {}, h("h1", {}, "Be the camera"), secure() ? filming() : warningAhead()),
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

function warningAhead() {
  const step = (...words) => h("li", {}, h("span", {}, words));
  const press = (words) => h("strong", {}, words);
  return [
    card(
      "Your phone will warn you once",
      h(
        "p",
        {},
        "A phone lends its camera only over a locked connection. Your own computer made the lock, so the phone doesn't know it yet and says “not private”. The pictures stay in your home.",
      ),
      h(
        "ol.steps",
        {},
        step("Tap Continue below."),
        step(
          "On an iPhone, tap ",
          press("Show Details"),
          ", then ",
          press("visit this website"),
          ". On Android, tap ",
          press("Advanced"),
          ", then ",
          press("Proceed"),
          ".",
        ),
        step("Allow the camera."),
      ),
      link("Continue", `https://${location.host}/#/lens`, { kind: "primary big" }),
    ),
    card(
      "Rather not?",
      h("p.soft", {}, "A photo after each move works too, with no warning."),
      store.state.game ? photoButton() : link("Choose a game first", "#/"),
    ),
  ];
}
