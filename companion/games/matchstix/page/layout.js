// The sticks, drawn. A tap picks one up, lays it, or puts it right.

import { h, s } from "/static/js/dom.js";
import { middleOf } from "/static/js/geometry.js";
import { board } from "/static/js/parts/board.js";
import { button } from "/static/js/parts/controls.js";
import { once } from "/static/js/taps.js";
import { _, ngettext, sentences } from "/static/js/words.js";
import { edgesAround, same, stickNamer, stickSpot } from "./cards.js";

/** @typedef {import("./cards.js").Context} Context */
/** @typedef {import("./cards.js").Stick} Stick */

/** One that leads towards the card that is chosen. */
const nextAction = (/** @type {Context} */ { view, local }) =>
  [...view.cards, ...view.hand].find((card) => same(card.sticks, local.card))?.next;

/** Which stick to move: for the chosen card, or else for the one that has just been shown in vain. */
export function marks(/** @type {Context} */ context) {
  const [next, { lifted }, claim] = [nextAction(context), context.local, context.view.last_claim];
  const [lift, lay] = next
    ? [[next.lift], [next.lay]]
    : lifted || !claim
      ? [[lifted], []]
      : [claim.extra, claim.missing];
  /** @param {(Stick | null)[]} sticks @param {string} role */
  const marked = (sticks, role) => sticks.flatMap((stick) => (stick ? [{ place: stick.flat(), role }] : []));
  return [...marked(lift, "lift"), ...marked(lay, "lay")];
}

export function layout(/** @type {Context} */ context) {
  const { view, play, local, fixing } = context;
  const { sticks, spare } = view.table;
  if (!sticks.length && !play) return h("p.nothing-yet", {}, _("The sticks will be drawn here."));
  const removal = !fixing && local.lifted && view.actions.find(({ lift, lay }) => !lay && same(lift, local.lifted));
  const next = nextAction(context);
  return [
    board({
      name: _("The sticks"),
      summary: view.description,
      grid: context.grids[0],
      quarters: view.turned,
      spots: spots(context),
      marks: context.marks,
      above: () => next && arrow(next),
      least: 3.2,
    }),
    h(
      "div.row.spare",
      {},
      removal && play
        ? button(
            removal.paid ? _("Remove it, and pay a card") : _("Remove it"),
            once(() => play(removal.event ?? {})),
            { kind: "primary" },
          )
        : h("strong", {}, ngettext("{count} stick at the side", "{count} sticks at the side", spare)),
    ),
  ];
}

function spots(/** @type {Context} */ { view, play, local, remember, fixing }) {
  const { sticks } = view.table;
  const named = stickNamer(sticks, view.turned);
  if (!play) return sticks.map((stick) => stickSpot(stick, true));
  if (fixing) {
    const toggle = (/** @type {boolean} */ present) => (/** @type {Stick} */ stick) => {
      const where = { where: named(stick) };
      const label = present ? _("No stick runs {where}", where) : _("There is a stick that runs {where}", where);
      return stickSpot(stick, present, label, () => play({ event: "stick", stick, present: !present }));
    };
    return [...sticks.map(toggle(true)), ...edgesAround(sticks).map(toggle(false))];
  }
  const lying = sticks.map((stick) => {
    const [held, where] = [same(stick, local.lifted), { where: named(stick) }];
    const label = held
      ? _("Put back the stick that runs {where}", where)
      : _("Pick up the stick that runs {where}", where);
    return stickSpot(stick, true, label, () => remember({ lifted: held ? null : stick, card: null }));
  });
  const landings = view.actions.flatMap(({ lift, lay, words, paid, event }) =>
    lay && event && same(lift, local.lifted ?? null)
      ? [
          stickSpot(
            lay,
            false,
            sentences(words, paid && _("That costs a card.")),
            once(() => play(event)),
          ),
        ]
      : [],
  );
  return [...lying, ...landings];
}

/** From where a stick lies, or the side, to where it goes, or away. */
function arrow(/** @type {import("api").ActionView} */ { lift, lay }) {
  const aside = (/** @type {Stick | null} */ stick) =>
    middleOf(stick).map((value, axis) => value - (stick?.[0][axis] === stick?.[1][axis] ? 0.55 : 0));
  const [[x1, y1], [x2, y2]] = [lift ? middleOf(lift) : aside(lay), lay ? middleOf(lay) : aside(lift)];
  return s("path.arrow", {
    d: `M0.12 0H${Math.hypot(x2 - x1, y2 - y1) - 0.12}m-0.16 -0.13l0.16 0.13l-0.16 0.13`,
    transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
}
