// On the table screen: let phones in, and show them the way.

import { attempt, get, post } from "../api.js";
import { h } from "../dom.js";
import { browserWarning } from "../parts/browser-warning.js";
import { card, choices, link, note, toggle } from "../parts/controls.js";
import { go, set, store } from "../store.js";
import { _ } from "../words.js";

const door = { link: "", address: "", addresses: [], wanted: null, from: "" };

const back = () => door.from;

async function update(request) {
  const { link, address, addresses } = (await attempt(request)) ?? door;
  set(door, { link, address, addresses, wanted: null });
}

function share(on, address) {
  set(door, { wanted: on });
  update(post("sharing", { on, address }));
}

export default {
  title: () => _("Phones"),
  back,
  awake: true,
  enter() {
    door.from = store.previous.startsWith("setup") ? store.previous : store.state.view ? "play" : "";
    return store.state.host ? update(get("sharing")) : go("phone");
  },

  draw() {
    const { sharing } = store.state;
    const steps = [
      _("Put the phone on the same Wi-Fi as this computer."),
      _("Point its camera at the code, and open the link."),
      _("It says “not private”, since it doesn't know the lock that this computer has made. Tap these:"),
    ];
    return h(
      "div.page",
      {},
      h(
        "div.row.spread",
        {},
        h("h1", {}, _("Bring in a phone")),
        link(_("Done"), `#/${back()}`, { icon: "check", kind: "primary" }),
      ),
      h(
        "div.columns",
        {},
        card(
          null,
          toggle(
            _("Let phones join"),
            door.wanted ?? sharing,
            share,
            _("Only phones that scan the code get in. Nothing leaves your home."),
          ),
          sharing && door.link ? code() : h("p.code-to-come", {}, _("Switch this on, and a code appears here.")),
        ),
        h(
          "div.stack",
          {},
          card(
            _("Three steps"),
            h(
              "ol.steps",
              {},
              steps.map((step) => h("li", {}, step)),
            ),
            browserWarning(),
            joined(),
          ),
          sharing && troubleshooting(),
        ),
      ),
    );
  },
};

const code = () => [
  h("img.code", {
    key: door.link,
    src: `/api/sharing/code?for=${encodeURIComponent(door.address)}`,
    alt: _("The code for phones to scan"),
  }),
  h("small.link", {}, door.link),
];

function joined() {
  const { view, seated, camera } = store.state;
  return [
    camera.source?.kind === "phone" && !camera.fault && note(_("A phone is the camera."), "camera", "good"),
    seated.map((seat) => note(_("{name} has joined.", { name: view.players[seat].name }), "phone", "good")),
  ];
}

function troubleshooting() {
  const addresses = door.addresses.map((address) => ({ value: address, label: address }));
  return card(
    _("The link won't open?"),
    h(
      "p",
      {},
      _(
        "If this computer asks whether to allow connections, say yes. Windows counts a new Wi-Fi as Public, and lets no phone in: under Settings, Network & internet, Wi-Fi, make yours Private. Guest Wi-Fi often keeps devices apart, so use your own.",
      ),
    ),
    addresses.length > 1 &&
      choices(_("This computer is on several networks. Try another:"), addresses, door.address, (address) =>
        share(true, address),
      ),
  );
}
