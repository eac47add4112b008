// The first step: choose a camera, and aim it.

import { get, send } from "../../api.js";
import { h, s } from "../../dom.js";
import { lens, stopLens, useOwnCamera } from "../../lens.js";
import { button, card, choices, link, note, toggle } from "../../parts/controls.js";
import { browserWarning } from "../../parts/browser-warning.js";
import { closeDialog, dialogIsOpen, openDialog } from "../../parts/dialog.js";
import { placingGuide } from "../../parts/guide.js";
import { icon } from "../../parts/icons.js";
import { picture } from "../../parts/picture.js";
import { set, setting, store } from "../../store.js";
import { _, sentences } from "../../words.js";

const NONE = "";
const RELIST_MS = 3000; // so that a camera shows up soon after it is plugged in

const found = { cameras: /** @type {import("api").Webcam[]} */ ([]), timer: 0 };

/** @type {import("./index.js").Step} */
export default {
  label: () => _("Aim the camera"),

  enter() {
    if (!store.state.host) return;
    const relist = () =>
      get("camera/list").then(
        ({ cameras }) => set(found, { cameras }),
        () => {},
      );
    relist();
    found.timer = setInterval(relist, RELIST_MS);
  },

  leave: () => clearInterval(found.timer),

  draw(game, onward) {
    const { reading, host } = store.state;
    const gauge = store.state.game === game && reading?.gauge;
    return h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        card(null, picture({ more: gaugeOn }), gauge && gaugeNote(gauge), store.state.game === game && cameraAdvice()),
        onward,
      ),
      h(
        "div.stack",
        {},
        card(
          null,
          host
            ? sources()
            : [
                link(_("Use this phone as the camera"), "#/lens", { icon: "phone" }),
                h("small", {}, _("Any other camera is chosen on the table screen.")),
              ],
        ),
        card(
          _("Where to put it"),
          h("p.soft", {}, _("As high as it will go, looking down, with the lamp to one side.")),
          placingGuide(),
        ),
      ),
    );
  },
};

function sources() {
  const { camera, can_quit } = store.state;
  const { source } = camera;
  const webcams = found.cameras.map(({ id, name }) => ({ value: id, label: name }));
  const other =
    source && source.kind !== "camera" && camera.fault?.code !== "missing"
      ? [{ value: source.id, label: source.name }]
      : [];
  const chosen = camera.fault?.code === "missing" ? NONE : (source?.id ?? NONE);
  const use = (/** @type {string} */ id) => send("camera/use", { camera: id || null });
  return [
    choices(_("Which camera?"), [...webcams, ...other, { value: NONE, label: _("None: photos or taps") }], chosen, use),
    h(
      "div.row.moves",
      {},
      camera.can_resume && button(_("Go back to the camera"), () => send("camera/resume"), { icon: "camera" }),
      !can_quit && ownCamera(),
      link(_("Use a phone as the camera"), "#/phones", { icon: "phone" }),
      button(_("Use a tablet as camera and screen"), inviteTablet, { icon: "laptop" }),
      button(_("Use a camera's address"), askAddress, { icon: "camera" }),
    ),
    toggle(
      _("Flip the picture"),
      camera.mirrored,
      (on) => send("camera/mirror", { on }),
      _("If writing reads backwards in it, as in a mirror."),
    ),
  ];
}

function ownCamera() {
  if (!lens.own || !lens.on)
    return button(_("Use this device's own camera"), () => useOwnCamera("user"), { icon: "camera", kind: "primary" });
  const front = setting("own camera", "") === "user";
  return [
    button(
      front ? _("Switch to the back camera") : _("Switch to the front camera"),
      () => useOwnCamera(front ? "environment" : "user"),
      { icon: "turn" },
    ),
    button(_("Stop this device's camera"), stopLens, { icon: "pause" }),
  ];
}

async function inviteTablet() {
  const invited = await send("sharing/tablet");
  if (!invited || dialogIsOpen()) return; // the first code takes a while, and they may be typing elsewhere by now
  openDialog(_("One tablet at the table"), () => [
    h(
      "p",
      {},
      _(
        "Scan this code with a tablet or phone on the same Wi-Fi, and prop it up where its camera sees the table. This computer can stay in another room.",
      ),
    ),
    h("img.code", { src: "/api/sharing/tablet/code", alt: _("The code for the tablet to scan") }),
    h("small.link", {}, invited.link),
    note(
      _("Whoever scans it can change and delete past games, until you switch off “Let phones join” here."),
      "lock",
      "plain",
    ),
    browserWarning(),
  ]);
}

function askAddress() {
  const onsubmit = async (/** @type {Event & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    if (await send("camera/stream", { address: new FormData(event.target).get("address") })) closeDialog();
  };
  const field = {
    type: "password",
    name: "address",
    placeholder: "rtsp://192.168.1.20/live",
    autocomplete: "off",
    required: true,
  };
  openDialog(_("A camera on your Wi-Fi"), () =>
    h(
      "form.stack",
      { onsubmit },
      h(
        "p",
        {},
        _("A home camera, or an old phone with a webcam app, shows an address that starts with rtsp or http."),
      ),
      h("input", { ...field, "aria-label": _("The camera's address") }),
      h("small", {}, _("It is hidden as you type, since it may hold a password.")),
      button(_("Connect"), null, { type: "submit", kind: "primary" }),
    ),
  );
}

/** What would help the camera, or that all is well. */
export function cameraAdvice() {
  const { reading, camera, host } = store.state;
  if (!reading) return null;
  const flip = () =>
    button(camera.mirrored ? _("Flip it back") : _("Flip it"), () => send("camera/mirror", { on: !camera.mirrored }));
  const advice = reading.advice.map(({ code, text }) =>
    h("li.note.warn", {}, icon("bulb"), h("span", {}, text), host && code === "mirrored" && flip()),
  );
  const [kind, symbol, words] =
    reading.status === "ok"
      ? ["good", "check", _("The camera can see the pieces well.")]
      : ["warn", "eye", reading.why];
  return h(
    "ul.stack.check",
    { "aria-label": _("Camera check") },
    advice.length ? advice : h("li.note", { class: kind }, icon(symbol), h("span", {}, words)),
  );
}

function gaugeNote(/** @type {import("api").Gauge} */ { tilt, verdict, unreadable }) {
  const height = {
    good: _("The camera is high enough."),
    low: _("It is a little low: higher is better."),
    "too low": _("It is too low."),
  }[verdict];
  const part =
    unreadable > 0 &&
    _("I can read the lower {percent}% of the picture.", { percent: Math.round(100 - 100 * unreadable) });
  return note(
    sentences(_("It looks {degrees}° away from straight down.", { degrees: tilt }), height, part),
    "camera",
    verdict === "good" ? "good" : "warn",
  );
}

/** A dial for the camera's angle, and a shade over the part that is too far to be read. */
function gaugeOn(/** @type {import("api").ReadingView} */ { gauge, width, height }) {
  if (!gauge) return null;
  const radius = width / 8;
  const at = (/** @type {number} */ degrees) =>
    [Math.sin, Math.cos].map((part) => radius * part((degrees * Math.PI) / 180));
  /** @param {number} from @param {number} to @param {string} name */
  const sector = (from, to, name) => s(`path.${name}`, { d: `M0 0L${at(from)}A${radius} ${radius} 0 0 0 ${at(to)}z` });
  const dial = [
    sector(0, 47, "good"),
    sector(47, 65, "low"),
    sector(65, 90, "bad"),
    s("path.needle", { d: `M0 0L${at(gauge.tilt)}` }),
  ];
  return [
    s("rect.unreadable", { width, height: height * gauge.unreadable }),
    s("g.dial", { transform: `translate(${radius / 5} ${height - 1.2 * radius})` }, dial),
  ];
}
