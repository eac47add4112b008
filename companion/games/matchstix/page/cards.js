// Sticks and cards as pictures, and a way to enter a card by drawing its shape.

import { h } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { artAt, artImage } from "/static/js/parts/art.js";
import { board } from "/static/js/parts/board.js";
import { button } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { helping } from "/static/js/parts/hints.js";
import { icon } from "/static/js/parts/icons.js";
import { set } from "/static/js/store.js";
import { once } from "/static/js/taps.js";
import { _, ngettext, number } from "/static/js/words.js";

/** @typedef {import("/static/js/game-page.js").Context<import("api").MatchstixView>} Context */
/** @typedef {number[][]} Stick  Its two ends. */
/** @typedef {{sticks: Stick[], points?: number | null}} Card */

const FIRST_STICK = [
  [0, 0],
  [1, 0],
];
const MOST_STICKS = 6;
const POINTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const upright = (/** @type {Stick} */ [from, to]) => from[0] === to[0];

/** @param {Stick} stick @param {boolean} present @param {string} [label] @param {Function} [ontap] */
export function stickSpot(stick, present, label, ontap) {
  const [x, y] = middleOf(stick);
  const picture =
    present && artAt("matchstix", "stick", x, y, { width: 0.92, height: 0.13, turn: upright(stick) ? 90 : 0 });
  if (picture) picture.setAttribute("preserveAspectRatio", "none"); // bolder than a real one, to be seen from afar
  return { place: stick.flat(), kind: "stick", label, ontap, picture };
}

/** Names a stick as the companion's own words do, for a drawing that is turned by so many `quarters`. */
export function stickNamer(/** @type {Stick[]} */ sticks, quarters = 0) {
  const turned = (/** @type {number[]} */ [x, y]) =>
    [
      [x, y],
      [-y, x],
      [-x, -y],
      [y, -x],
    ][quarters];
  const [left, top] = [0, 1].map((axis) =>
    sticks.length ? Math.min(...sticks.flat().map((end) => turned(end)[axis])) : 0,
  );
  return (/** @type {Stick} */ stick) => {
    const ends = stick.map(turned).sort(([x0, y0], [x1, y1]) => x0 - x1 || y0 - y1);
    const outside = ends[0][0] < left || ends[0][1] < top;
    const [x, y] = ends[Number(outside)];
    const from = { row: y - top + 1, joint: x - left + 1 };
    if (upright(ends))
      return outside
        ? _("away from you from row {row}, joint {joint}", from)
        : _("towards you from row {row}, joint {joint}", from);
    return outside ? _("left from row {row}, joint {joint}", from) : _("right from row {row}, joint {joint}", from);
  };
}

/** The empty places that touch an end of these sticks. */
export function edgesAround(/** @type {Stick[]} */ sticks) {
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

export const cardName = (/** @type {Card} */ { sticks }) =>
  ngettext("a card of {count} stick", "a card of {count} sticks", sticks.length);
export const cardImage = (/** @type {Card} */ card) =>
  artImage("matchstix", `card:${card.points ?? ""}:${card.sticks.join(";")}`, cardName(card));

/** @param {Context} context @param {import("api").CardView} card @param {unknown} remove Its button.
 * @param {() => unknown} onscored Is told when the card has left its owner's hand. */
export function cardRow({ view, play, local, remember, seated }, card, remove, onscored = () => {}) {
  const shown = same(card.sticks, local.card);
  const verdict = card.matches
    ? [icon("check"), _("It matches!")]
    : card.mirrored
      ? _("No: it is the mirror image")
      : _("No match");
  const onclick = () => remember({ card: shown ? null : card.sticks, lifted: null });
  const scoring = (card.score_buttons ?? []).map(({ label, event }) =>
    button(
      seated || view.players.length === 1 ? _("Score it") : label,
      once(async () => (await play?.(event)) && onscored()),
      { kind: "primary" },
    ),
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
        helping() && card.distance
          ? h("small", {}, ngettext("{count} action away", "{count} actions away", card.distance))
          : null,
        shown && h("small", {}, card.why, " ", h("span.unseen", {}, card.next?.words)),
      ),
    ),
    remove,
    play && scoring.length > 0 && h("div.row.moves", {}, scoring),
  );
}

/** A card's points are remembered for later games too, so a mistap has to be mendable. */
export function scoredCards(/** @type {Context} */ { view, play }) {
  const open = (/** @type {Card} */ card) => {
    const worth = (/** @type {number} */ points) => async () =>
      (await play?.({ event: "points", sticks: card.sticks, points })) && closeDialog();
    openDialog(_("What is this card worth?"), () => [
      h("div.row.middle.asked-card", {}, cardImage(card)),
      h(
        "div.row",
        {},
        POINTS.map((points) => button(number(points), worth(points), { "aria-pressed": points === card.points })),
      ),
    ]);
  };
  const priced = view.players.length > 1 ? view.scored.filter(({ points }) => points !== null) : [];
  const rows = priced.reverse().map((card) => {
    const words = ngettext("{name}: {count} point", "{name}: {count} points", card.points ?? 0, {
      name: view.players[card.player].name,
    });
    return h("li", {}, h("button.pick", { type: "button", onclick: () => open(card) }, cardImage(card), words));
  });
  return (
    rows.length > 0 && h("details", {}, h("summary", {}, _("Change a scored card's points")), h("ul.picks", {}, rows))
  );
}

export function drawCard(/** @type {(card: Card) => unknown} */ onadd) {
  const draft = { sticks: [FIRST_STICK] };
  const add = () => {
    closeDialog();
    onadd({ sticks: draft.sticks });
  };
  openDialog(_("Draw the card's shape"), () => {
    const { sticks } = draft;
    const where = stickNamer(sticks);
    const drawn = sticks.map((stick) =>
      stickSpot(stick, true, _("Rub out the stick that runs {where}", { where: where(stick) }), () =>
        set(draft, { sticks: sticks.filter((other) => other !== stick) }),
      ),
    );
    const blank = (sticks.length < MOST_STICKS ? edgesAround(sticks) : []).map((edge) =>
      stickSpot(edge, false, _("Add a stick that runs {where}", { where: where(edge) }), () =>
        set(draft, { sticks: [...sticks, edge] }),
      ),
    );
    return [
      h("p.soft", {}, _("Tap a gap to add a stick, or a stick to rub it out. Any way up will do.")),
      h("div.drawing.sketch", {}, board({ name: _("The card's shape"), spots: [...drawn, ...blank], least: 3.5 })),
      button(_("Add this card"), once(add), { icon: "check", kind: "primary", off: !sticks.length }),
    ];
  });
}
