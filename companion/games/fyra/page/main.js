// Fyra in the dashboard: the pile, and where a tile fits.

import quick from "./quick.js";
import { h } from "/static/js/dom.js";
import { artAt, artImage, cover, way } from "/static/js/parts/art.js";
import { board, placesAround } from "/static/js/parts/board.js";
import { button, capital, choices, stepper } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { handHeading, handPhotoButton, removeButton } from "/static/js/parts/hand.js";
import { moveButtons } from "/static/js/parts/moves.js";
import { once } from "/static/js/taps.js";
import { announce } from "/static/js/voice.js";
import { chooserAt, chosenFit, fitList, square } from "./fits.js";
import { COLOURS, felt, tileEditor, tileImage, tileName } from "./tile.js";

let draft = [...COLOURS];

const teamTile = (colour) => h("span.avatar.team", {}, artImage("fyra", `team:${colour}`, felt(colour)));
const tileMark = ({ col, row }, role) => ({ place: [col + 0.5, row + 0.5], size: 2, role });

export default {
  tagline: "Match the corners, and hide your colour.",
  whoStarts: "The first name starts. Sit clockwise in this order.",
  howToCorrect: "To change a corner, tap it in the drawing.",
  pile: "Tiles in the box",
  secrets: "tiles",
  fixEvents: ["cell", "hand", "colour"],
  handOf: ({ corners, tiles }) => tiles ?? (corners && [corners]),
  cover: () =>
    cover(
      artAt("fyra", "white-red-blue-yellow", 3.5, 2.9, { width: 3.3, turn: -8 }),
      artAt("fyra", "red-yellow-red-blue", 6.5, 4.1, { width: 3.3, turn: 9 }),
    ),
  avatar: ({ colour }) => colour && teamTile(colour),
  seatAvatar: (seat) => teamTile(COLOURS[seat]),

  quick,
  puzzle: "Make a pile, and lay a few tiles beside it. Can you find the place where one of them covers most?",
  pieceName: (piece) => tileName(piece.split("-")),
  hands: { piece: "tile", image: tileImage, enter: enterTile },
  meeting: {
    layOut: "Lay three tiles face up, touching, as a small pile.",
    sees: ({ table, summary }) => table.cells.length > 0 && `I see ${summary}`,
  },
  todo: ({ table }) =>
    cover(
      artAt("fyra", "white-red-blue-yellow", table.cells.length ? 7.4 : 7.6, 4.4, { width: 3.2 }),
      artAt("fyra", "yellow-blue-red-white", 2.3, 4.4, { width: 3.2, turn: -10 }),
      way([2.8, 2], table.cells.length ? [6.8, 2.3] : [5, 2.3]),
    ),

  marks(context) {
    const fit = chosenFit(context);
    return fit ? [tileMark(fit, "lay")] : [];
  },

  drawing(context) {
    const { view, play } = context;
    const { cells } = view.table;
    if (!cells.length) return h("p.nothing-yet", {}, "The pile will be drawn here.");
    const colours = new Map(cells.map(({ col, row, colour }) => [`${[col, row]}`, colour]));
    const names = new Map(view.cell_names.map(({ col, row, name }) => [`${[col, row]}`, name]));
    const places = cells.map(({ col, row }) => [col, row]);
    const free = view.fits.length ? view.fits.flatMap(square) : play ? placesAround(places) : [];
    const spot = (place) => {
      const colour = colours.get(`${place}`);
      const label = colour
        ? `${capital(felt(colour))}, ${names.get(`${place}`)}`
        : emptyName(place, names, view.turned);
      return {
        place,
        label,
        kind: !colour && view.fits.length > 0 && "open",
        picture: colour && artAt("fyra", `cell:${colour}`, ...place),
        ontap: view.fits.length
          ? chooserAt(context, place) || (() => announce(`No tile fits on this. ${label}`))
          : play && (() => correctCell(play, place, label)),
      };
    };
    const [fit, last] = [chosenFit(context), view.last_move];
    const lastMove = !context.marks.length && Number.isInteger(last?.col) ? [tileMark(last, "last")] : [];
    return board({
      name: "The pile",
      summary: view.description,
      quarters: view.turned,
      spots: [...new Map([...places, ...free].map((place) => [`${place}`, place])).values()].map(spot),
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
        button("Enter a tile", () => enterTile((tile) => context.setHand([...context.hand, tile])), {
          icon: "plus",
          "data-resume": true,
        }),
      ),
      !started &&
        context.play &&
        hand.length === 2 &&
        button(
          "Start the pile with these",
          once(() => begin(context)),
          { kind: "primary" },
        ),
      view.fits.length > 0 && fitList(context),
      started && describeButtons(context),
    ];
  },

  playerFixes: (view, player, play) => [
    stepper("Tiles in hand", view.players[player].tiles, (_, by) =>
      play((now) => ({ event: "hand", player, count: now.players[player].tiles + by })),
    ),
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

/** An empty place has no address of its own, so it goes by a cell beside it. */
function emptyName([col, row], names, quarters) {
  const ways = ["left of", "beyond", "right of", "on the near side of"];
  const beside = [`${[col + 1, row]}`, `${[col, row + 1]}`, `${[col - 1, row]}`, `${[col, row - 1]}`];
  const side = beside.findIndex((cell) => names.has(cell));
  return side < 0 ? "Empty, farther out" : `Empty, ${ways[(side + quarters) % 4]} ${names.get(beside[side])}`;
}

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

function enterTile(onadd) {
  const add = () => {
    onadd(draft);
    closeDialog();
  };
  openDialog("Enter a tile", () => [
    h("p.soft", {}, "Tap a corner to change it, or type four of R, B, Y and W. Any way up will do."),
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
