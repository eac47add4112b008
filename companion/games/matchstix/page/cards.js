// Sticks and cards as pictures, and a way to enter a card by drawing its shape.

import { h } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { artAt, artImage } from "/static/js/parts/art.js";
import { board } from "/static/js/parts/board.js";
import { button, count } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { icon } from "/static/js/parts/icons.js";
import { helping } from "/static/js/parts/settings.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";

const FIRST_STICK = [
  [0, 0],
  [1, 0],
];
const MOST_STICKS = 6;
const POINTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const upright = ([from, to]) => from[0] === to[0];

export const stickSpot = (stick, present, label, ontap) => ({
  place: stick.flat(),
  kind: "stick",
  label,
  ontap,
  picture:
    present &&
    artAt("matchstix", "stick", ...middleOf(stick), { width: 0.92, height: 0.2, turn: upright(stick) ? 90 : 0 }),
});

export function stickNamer(sticks) {
  const [left, top] = [0, 1].map((axis) => Math.min(0, ...sticks.flat().map((end) => end[axis])));
  return (stick) =>
    `going ${upright(stick) ? "down" : "right"} from row ${stick[0][1] - top + 1}, column ${stick[0][0] - left + 1}`;
}

/** The empty places that touch an end of these sticks. */
export function edgesAround(sticks) {
  const touching = sticks.flat().flatMap(([x, y]) => [
    [
      [x - 1, y],
      [x, y],
    ],
    [
      [x, y],
      [x + 1, y],
    ],
    [
      [x, y - 1],
      [x, y],
    ],
    [
      [x, y],
      [x, y + 1],
    ],
  ]);
  const free = touching.filter((edge) => !sticks.some((stick) => same(stick, edge)));
  return sticks.length ? [...new Map(free.map((edge) => [`${edge}`, edge])).values()] : [FIRST_STICK];
}

export const cardImage = ({ sticks, points }) =>
  artImage("matchstix", `card:${points ?? ""}:${sticks.join(";")}`, `A card of ${count(sticks.length, "stick")}`);

/** `onscored` is told when the card has left its owner's hand. */
export function cardRow({ view, play, local, remember, seated }, card, remove, onscored = () => {}) {
  const shown = same(card.sticks, local.card);
  const verdict = card.matches ? [icon("check"), "Matches!"] : card.mirrored ? "No: mirror image" : "No match";
  const away = helping() && !card.matches && Number.isInteger(card.distance);
  const onclick = () => remember({ card: shown ? null : card.sticks, lifted: null });
  const score = ({ label, event }) =>
    button(
      seated || view.players.length === 1 ? "Score it" : label,
      once(async () => (await play(event)) && onscored()),
      { kind: "primary" },
    );
  return h(
    "li",
    { class: card.matches && "matching" },
    h(
      "button.pick.wide",
      { type: "button", "aria-pressed": shown, onclick },
      cardImage(card),
      h(
        "span",
        {},
        h("strong.row", {}, verdict),
        away && h("small", {}, `${count(card.distance, "action")} away`),
        shown && h("small", {}, card.why, card.next && h("span.unseen", {}, ` ${card.next.words}`)),
      ),
    ),
    remove,
    play && card.score_buttons.length > 0 && h("div.row.moves", {}, card.score_buttons.map(score)),
  );
}

/** A card's points are remembered for later games too, so a mistap has to be mendable. */
export function scoredCards({ view, play }) {
  const open = (card) => {
    const worth = (points) => async () =>
      (await play({ event: "points", sticks: card.sticks, points })) && closeDialog();
    const choice = (points) => button(`${points}`, worth(points), { "aria-pressed": points === card.points });
    openDialog("What is this card worth?", () => [
      h("div.row.middle.asked-card", {}, cardImage(card)),
      h("div.row", {}, POINTS.map(choice)),
    ]);
  };
  const row = (card) =>
    h(
      "li",
      {},
      h(
        "button.pick",
        { type: "button", onclick: () => open(card) },
        cardImage(card),
        `${view.players[card.player].name}: ${count(card.points, "point")}`,
      ),
    );
  const priced = view.players.length > 1 ? view.scored.filter(({ points }) => points !== null) : [];
  return (
    priced.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, "Cards scored: change their points"),
      h("ul.picks", {}, priced.reverse().map(row)),
    )
  );
}

export function drawCard(onadd) {
  const draft = { sticks: [FIRST_STICK] };
  const add = () => {
    closeDialog();
    onadd({ sticks: draft.sticks });
  };
  openDialog("Draw the card's shape", () => {
    const { sticks } = draft;
    const where = stickNamer(sticks);
    const drawn = (stick) =>
      stickSpot(stick, true, `Rub out the stick ${where(stick)}`, () =>
        set(draft, { sticks: sticks.filter((other) => other !== stick) }),
      );
    const blank = (edge) =>
      stickSpot(edge, false, `Add a stick ${where(edge)}`, () => set(draft, { sticks: [...sticks, edge] }));
    const spots = [...sticks.map(drawn), ...(sticks.length < MOST_STICKS ? edgesAround(sticks).map(blank) : [])];
    return [
      h("p.soft", {}, "Tap a gap to add a stick, or a stick to rub it out. Any way up will do."),
      h("div.drawing.sketch", {}, board({ name: "The card's shape", spots, least: 3.5 })),
      button("That's the card", once(add), { icon: "check", kind: "primary", off: !sticks.length }),
    ];
  });
}
