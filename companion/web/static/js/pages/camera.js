// Placing the camera, with the live check beside the guide.

import { get, post, send } from "../api.js";
import { h } from "../dom.js";
import { setUpCheck } from "../parts/attention.js";
import { button, card, choices, link, toggle } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { placingGuide } from "../parts/guide.js";
import { photoButton } from "../parts/photo.js";
import { picture } from "../parts/picture.js";
import { set, store } from "../store.js";

const NONE = "";
const RELIST_MS = 3000; // so that a camera shows up soon after it is plugged in

const found = { cameras: [], timer: null };

const back = () => (store.state.view ? "play" : store.state.game ? `new/${store.state.game}` : "");

export default {
  title: () => "Camera",
  back,
  awake: true,

  enter() {
    const list = () =>
      get("camera/list").then(
        ({ cameras }) => set(found, { cameras }),
        () => {},
      );
    if (store.state.host) {
      list();
      found.timer = setInterval(list, RELIST_MS);
    }
    if (!store.state.game) post(`look/${Object.keys(store.games)[0]}`, { if_free: true }).catch(() => {});
  },

  leave: () => clearInterval(found.timer),

  draw() {
    const { view, game } = store.state;
    const games = Object.values(store.games).map(({ game, title }) => ({ value: game, label: title }));
    return h(
      "div.page",
      {},
      h(
        "div.row.spread",
        {},
        h("h1", {}, "Point a camera at the table"),
        link("Done", `#/${back()}`, { icon: "check", kind: "primary" }),
      ),
      h(
        "div.columns",
        {},
        h(
          "div.stack",
          {},
          card(
            null,
            picture(),
            setUpCheck(),
            !view && choices("Check with the pieces of", games, game, (name) => send(`look/${name}`)),
          ),
          card(null, store.state.host ? sources() : offerThisPhone()),
        ),
        card(
          "Where to put it",
          placingGuide(),
          h("small", {}, "As high as it will go, looking down, with the lamp to one side. Nothing needs measuring."),
        ),
      ),
    );
  },
};

const offerThisPhone = () => [
  h("div.row", {}, link("Use this phone", "#/lens", { icon: "phone" }), store.state.game && photoButton()),
  h("small", {}, "Any other camera is chosen on the table screen."),
];

function sources() {
  const { camera, game } = store.state;
  const { source } = camera;
  const webcams = found.cameras.map(({ id, name }) => ({ value: id, label: name }));
  const other = source && source.kind !== "camera" ? [{ value: source.id, label: source.name }] : [];
  const use = (id) => send("camera/use", { camera: id || null });
  return [
    choices(
      "Which camera?",
      [...webcams, ...other, { value: NONE, label: "None" }],
      camera.fault?.code === "missing" ? NONE : (source?.id ?? NONE),
      use,
    ),
    h(
      "div.row",
      {},
      link("Use a phone", "#/phones", { icon: "phone" }),
      button("Use a camera's address", askAddress, { icon: "camera" }),
      game && photoButton(),
    ),
    toggle(
      "Flip the picture",
      camera.mirrored,
      (on) => send("camera/mirror", { on }),
      "If writing reads backwards in it, as in a mirror.",
    ),
  ];
}

function askAddress() {
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await send("camera/stream", { address: event.target.elements.address.value })) closeDialog();
  };
  openDialog("A camera on your Wi-Fi", () =>
    h(
      "form.stack",
      { onsubmit },
      h("p", {}, "A home camera, or an old phone with a webcam app, shows an address that starts with rtsp or http."),
      h("input", {
        type: "password",
        name: "address",
        "aria-label": "The camera's address",
        placeholder: "rtsp://192.168.1.20/live",
        autocomplete: "off",
        required: true,
      }),
      h("small", {}, "It is hidden as you type, since it may hold a password."),
      button("Connect", null, { type: "submit", kind: "primary" }),
    ),
  );
}
