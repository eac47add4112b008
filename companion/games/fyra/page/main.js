// Fyra in the dashboard: the pile, and where a tile fits.

import { h } from "/static/js/dom.js";
import { artAt, artImage, cover } from "/static/js/parts/art.js";
import { board, cellNamer, placesAround } from "/static/js/parts/board.js";
import { button, capital, choices, count, stepper } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { handHeading, handPhotoButton, removeButton, without } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { announce } from "/static/js/voice.js";
import { COLOURS, felt, tileEditor, tileImage, tileName } from "./tile.js";

let draft = [...COLOURS];

const teamTile = (colour) => h("span.avatar.team", {}, artImage("fyra", `team:${colour}`, felt(colour)));
const square = ({ col, row }) => [
  [col, row],
  [col + 1, row],
  [col + 1, row + 1],
  [col, row + 1],
];
const tileMark = ({ col, row }, role) => ({ place: [col + 0.5, row + 0.5], size: 2, role });
const fitKey = ({ col, row, corners }) => `${col} ${row} ${corners}`;
const chosenFit = ({ view, local }) => view.fits.find((fit) => fitKey(fit) === local.fit) ?? view.fits[0];

export default {
  tagline: "Match the corners, and hide your colour.",
  whoStarts: "The first name starts. Sit clockwise in this order.",
  howToCorrect: "To change a corner, tap it in the drawing.",
  pile: "Tiles in the box",
  cover: () =>
    cover(
      artAt("fyra", "white-red-blue-yellow", 3.5, 2.9, { width: 3.3, turn: -8 }),
      artAt("fyra", "red-yellow-red-blue", 6.5, 4.1, { width: 3.3, turn: 9 }),
    ),
  avatar: ({ colour }) => colour && teamTile(colour),
  seatAvatar: (seat) => teamTile(COLOURS[seat]),

  marks(context) {
    const fit = chosenFit(context);
    return fit ? [tileMark(fit, "lay")] : [];
  },

  drawing(context) {
    const { view, play } = context;
    const { cells } = view.table;
    if (!cells.length) return h("p.nothing-yet", {}, "The pile will be drawn here.");
    const places = cells.map(({ col, row }) => [col, row]);
    const where = cellNamer(places);
    const spot = (place, colour) => ({
      place,
      label: `${colour ? capital(felt(colour)) : "Empty"}, ${where(place)}`,
      picture: colour && artAt("fyra", `cell:${colour}`, ...place),
      ontap: play && (() => correctCell(play, place, capital(where(place)))),
    });
    const [fit, last] = [chosenFit(context), view.last_move];
    const lastMove = !context.marks.length && Number.isInteger(last?.col) ? [tileMark(last, "last")] : [];
    return board({
      name: "The pile",
      summary: view.description,
      grid: context.grids[0],
      spots: [
        ...cells.map(({ colour }, index) => spot(places[index], colour)),
        ...(play ? placesAround(places).map((place) => spot(place)) : []),
      ],
      marks: [...context.marks, ...lastMove],
      above: () =>
        fit &&
        square(fit).map((place, corner) => artAt("fyra", `cell:${fit.corners[corner]}`, ...place, { width: 0.8 })),
    });
  },

  panel(context) {
    const { view, hand, seated } = context;
    const started = view.table.cells.length > 0;
    return [
      moveButtons(context, view.buttons, "primary"),
      started && !seated && colourCounts(view.table.counts),
      handHeading(
        context,
        "tiles",
        started || !context.play ? "Where does a tile fit?" : "No camera? Enter the first two tiles",
      ),
      hand.length > 0 &&
        h(
          "ul.row.held",
          {},
          hand.map((tile, index) => h("li", {}, tileImage(tile), removeButton(context, index, tileName(tile)))),
        ),
      h(
        "div.row.moves",
        {},
        handPhotoButton(context, "tiles"),
        button("Enter a tile", () => enterTile(context), { icon: "plus" }),
      ),
      !started &&
        context.play &&
        hand.length === 2 &&
        button(
          "Start the pile with these",
          once(() => begin(context)),
          { kind: "primary" },
        ),
      view.fits.length > 0 && fits(context),
      started && describeButtons(context),
    ];
  },

  playerFixes: (view, player, play) => [
    stepper("Tiles in hand", view.players[player].tiles, (tiles) => play({ event: "hand", player, count: tiles })),
    view.players[player].colour &&
      choices(
        "Colour",
        COLOURS.map((colour) => ({
          value: colour,
          label: capital(colour),
          picture: artImage("fyra", `team:${colour}`),
        })),
        view.players[player].colour,
        (colour) => play({ event: "colour", player, colour }),
      ),
  ],

  teaching: {
    layOut: "Lay a few tiles face up in a row, with gaps between, so that every colour shows.",
    needed: "Fyra needs no teaching. Do this only if the camera gets your tiles wrong.",
    complete: (label) => label !== "",
    name: (label) => label.replaceAll("-", " "),
    editor({ label, picture, change }) {
      const corners = label ? label.split("-") : COLOURS;
      const chosen = (tile) => change(tile.join("-"));
      return [
        h("p.soft", {}, "Tap each corner until it matches the picture."),
        h("div.row.middle", {}, h("div.face", {}, picture), tileEditor(corners, chosen)),
        !label && button("It matches already", () => chosen(corners)),
      ];
    },
  },
};

const colourCounts = (counts) =>
  h(
    "ul.counts",
    { "aria-label": "Corners showing" },
    COLOURS.map((colour) =>
      h("li", {}, artImage("fyra", `cell:${colour}`, felt(colour)), h("strong", {}, counts[colour])),
    ),
  );

function correctCell(play, [col, row], where) {
  const choose = (colour) => async () => (await play({ event: "cell", col, row, colour })) && closeDialog();
  const option = (colour) =>
    h(
      "button.button.pictured",
      { type: "button", onclick: choose(colour) },
      artImage("fyra", `cell:${colour}`),
      capital(felt(colour)),
    );
  openDialog("What is really here?", () => [
    h("p.soft", {}, where),
    h("div.row", {}, COLOURS.map(option), button("Nothing", choose(null))),
  ]);
}

function enterTile(context) {
  const add = () => {
    context.setHand([...context.hand, draft]);
    closeDialog();
  };
  openDialog("Enter a tile", () => [
    h("p.soft", {}, "Tap a corner to change it, or type R, B, Y or W on each. Any way up will do."),
    h(
      "div.row.middle",
      {},
      tileEditor(draft, (corners) => (draft = corners)),
    ),
    button("That's my tile", once(add), { icon: "check", kind: "primary" }),
  ]);
}

async function begin({ play, hand, setHand }) {
  if (await play({ event: "begin", tiles: hand })) setHand([]);
}

function fits(context) {
  const { view, play, remember, seated, hand, setHand } = context;
  const chosen = chosenFit(context);
  const lay = async () => (await play(chosen.event)) && !seated && setHand(without(hand, chosen.tile));
  const row = (fit) => {
    const onclick = () => remember({ fit: fitKey(fit) });
    const matches = fit.overlap ? `Matches ${count(fit.overlap, "corner")}` : "Matches nothing";
    const summary = [
      tileImage(fit.corners, ""),
      h("strong", { "aria-hidden": true }, matches),
      h("span.unseen", {}, fit.words),
    ];
    return h(
      "li",
      { key: fitKey(fit) },
      h("button.pick", { type: "button", "aria-pressed": fit === chosen, onclick }, summary),
      fit === chosen && [
        h("p", {}, fit.words),
        h(
          "div.row.moves",
          {},
          play && button("Lay it here", once(lay), { kind: "primary" }),
          button("Say where", () => announce(fit.words, true)),
        ),
      ],
    );
  };
  return [
    h("h3", { "aria-live": "polite" }, `${count(view.fits.length, "place")} to lay`),
    h("ol.picks", {}, view.fits.map(row)),
  ];
}

function describeButtons({ view, local, remember }) {
  const tell = (told) => () => {
    remember({ told });
    announce(told, true);
  };
  return [
    h(
      "div.row.moves",
      {},
      button("Describe the pile", tell(view.description), { icon: "sound" }),
      view.last_move && button("Last move", tell(view.last_move.words), { icon: "sound" }),
    ),
    local.told && h("p.soft", {}, local.told),
  ];
}
