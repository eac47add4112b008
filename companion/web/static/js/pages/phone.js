// Where a phone lands after scanning the code: what should it be?

import { h } from "../dom.js";
import { button, card, link } from "../parts/controls.js";
import { photoButton } from "../parts/photo.js";
import { sit, standUp } from "../seat.js";
import { store } from "../store.js";
import { _ } from "../words.js";

export default {
  title: () => _("This phone"),
  back: () => "",

  draw() {
    const { game, view } = store.state;
    return h(
      "div.page.narrow",
      {},
      h("h1", {}, _("You're in!")),
      card(
        _("Show the table"),
        h("p.soft", {}, _("Prop this phone up to follow the whole game, or take a photo now and then.")),
        link(_("Be the camera"), "#/lens", { icon: "camera", kind: "primary big" }),
        game && photoButton(),
      ),
      card(
        _("Play from this phone"),
        view ? seats(view) : h("p.soft", {}, _("Once a game has started, choose your name here.")),
      ),
      link(game ? _("Just watch the game") : _("Choose a game"), game ? "#/play" : "#/", { icon: "eye" }),
    );
  },
};

const seats = (view) => [
  h("p.soft", {}, _("Who are you? No other screen will see your hand. If this phone sleeps, wake it and play on.")),
  h(
    "div.row.moves",
    {},
    view.players.map(
      ({ name, robot }, seat) =>
        !robot && button(name, () => sit(seat), { icon: "person", "aria-pressed": view.seat === seat }),
    ),
  ),
  view.seat !== null && button(_("Leave my seat"), standUp, { kind: "quiet" }),
];
