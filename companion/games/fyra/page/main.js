// Fyra in the dashboard: the pile, and where a tile fits.

import { h } from "/static/js/dom.js";
import { artAt, artImage, cover } from "/static/js/parts/art.js";
import { button, capital, choices, stepper } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { handHeading, handPhotoButton, removeButton } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { _, list, number } from "/static/js/words.js";
import diagrams from "./diagrams.js";
import { chosenFit, fitList } from "./fits.js";
import { pile, tileMark } from "./pile.js";
import quick from "./quick.js";
import { COLOURS, FELT, KEYS, NAMES, tileEditor, tileImage, tileName } from "./tile.js";

let draft = [...COLOURS];

/** @type {import("/static/js/game-page.js").GamePage<import("api").FyraView>} */
export default {
  tagline: _("Match the corners, and cover up your own colour."),
  whoStarts: _("The first name starts. Sit clockwise in this order."),
  pile: _("Tiles in the box"),
  handOf: ({ corners, tiles }) => tiles ?? (corners && [corners]),
  cover: () =>
    cover(
      artAt("fyra", "white-red-blue-yellow", 3.5, 2.9, { width: 3.3, turn: -8 }),
      artAt("fyra", "red-yellow-red-blue", 6.5, 4.1, { width: 3.3, turn: 9 }),
    ),
  diagrams,
  seatColours: COLOURS,
  team: (colour) => artImage("fyra", `team:${colour}`, FELT[colour]),
  lastMove: (view) => view.last_move?.words,

  quick,
  puzzle: _("Make a pile, and lay a few tiles beside it. Can you find the place where one of them covers most?"),
  pieceName: (piece) => tileName(piece.split("-")),
  hands: { image: (tile) => tileImage(tile), enter: enterTile },
  meeting: {
    layOut: _("Lay three tiles face up, touching, as a small pile."),
    sees: ({ table, summary }) => table.cells.length > 0 && _("I see these corners: {counts}", { counts: summary }),
  },

  marks(context) {
    const fit = chosenFit(context);
    return fit ? [tileMark(fit, "lay")] : [];
  },

  drawing: pile,

  panel(context) {
    const { view, hand, seated, play, setHand } = context;
    const started = view.table.cells.length > 0;
    const begin = async () => (await play?.({ event: "begin", tiles: hand })) && setHand([]);
    const held = hand.map((tile, index) => h("li", {}, tileImage(tile), removeButton(context, index, tileName(tile))));
    const counts = COLOURS.map((colour) =>
      h(
        "li",
        {},
        artImage("fyra", `cell:${colour}`, FELT[colour]),
        h("strong", {}, number(view.table.counts[colour] ?? 0)),
      ),
    );
    return [
      moveButtons(context, view.buttons, "primary"),
      started && !seated && h("ul.counts", { "aria-label": _("Corners showing") }, counts),
      handHeading(
        context,
        _("Your tiles"),
        started || !play ? _("Where may a tile go?") : _("No camera? Enter the first two tiles"),
      ),
      held.length > 0 && h("ul.row.held", {}, held),
      h(
        "div.row.moves",
        { key: "hand" },
        handPhotoButton(context),
        button(_("Enter a tile"), () => enterTile((tile) => setHand([...hand, tile])), {
          icon: "plus",
          "data-resume": true,
        }),
      ),
      !started && play && hand.length === 2 && button(_("Start the pile with these"), once(begin), { kind: "primary" }),
      view.fits.length > 0 && fitList(context),
    ];
  },

  playerFixes(view, player, play) {
    const { tiles, colour } = view.players[player];
    const colours = COLOURS.map((value) => ({
      value,
      label: capital(NAMES[value]),
      picture: artImage("fyra", `team:${value}`),
    }));
    return [
      stepper(_("Tiles in hand"), tiles, (_count, by) =>
        play((now) => ({ event: "hand", player, count: now.players[player].tiles + by })),
      ),
      colour && choices(_("Colour"), colours, colour, (chosen) => play({ event: "colour", player, colour: chosen })),
    ];
  },

  teaching: {
    layOut: _("Lay a few tiles face up in a row, with gaps between, so that every colour shows."),
    needed: _("Fyra needs no teaching. Do this only if the camera gets your tiles wrong."),
    complete: (label) => label !== "",
    name: (label) => capital(tileName(label.split("-"))),
    editor({ label, picture, change }) {
      const corners = label ? label.split("-") : COLOURS;
      const chosen = (/** @type {string[]} */ tile) => change(tile.join("-"));
      return [
        h("p.soft", {}, _("Tap each corner until it matches the picture.")),
        h("div.row.middle", {}, h("div.face", {}, picture), tileEditor(corners, chosen)),
        !label && button(_("It matches already"), () => chosen(corners)),
      ];
    },
  },
};

function enterTile(/** @type {(tile: string[]) => unknown} */ onadd) {
  const add = () => {
    onadd(draft);
    closeDialog();
  };
  openDialog(_("Enter a tile"), () => [
    h(
      "p.soft",
      {},
      _("Tap a corner to change it, or type four of {keys}. Any way up will do.", { keys: list(Object.values(KEYS)) }),
    ),
    h(
      "div.row.middle",
      {},
      tileEditor(draft, (corners) => (draft = corners)),
    ),
    button(_("Add this tile"), once(add), { icon: "check", kind: "primary" }),
  ]);
}
