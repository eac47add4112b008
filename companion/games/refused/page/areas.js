// Each player's pictures, drawn. A tap lays, discards or picks a card; in Fix it puts one right.

import { h } from "/static/js/dom.js";
import { paintOf } from "/static/js/parts/avatars.js";
import { button, capital } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { icon } from "/static/js/parts/icons.js";
import { once } from "/static/js/taps.js";
import { _, number } from "/static/js/words.js";
import { cardFace, cardName, chooseCard, strip } from "./cards.js";

/** @typedef {import("/static/js/game-page.js").Context<import("api").RefusedView>} Context */
/** @typedef {{card: string, to: number}} Picked */

const CARDS_PER_ACTION = 2;
const REFUSE_WORDS = { locking: _("Locked"), due: _("Pick Refuse up"), forgotten: _("Refuse forgotten") };

export function areas(/** @type {Context} */ context) {
  if (!context.looking)
    return h(
      "div.areas",
      {},
      context.view.areas.map((_area, player) => area(context, player)),
    );
  const { pictures, action_cards } = /** @type {import("api").RefusedLook} */ (/** @type {unknown} */ (context.view));
  if (!pictures.length && !action_cards.length) return h("p.nothing-yet", {}, _("The cards will be drawn here."));
  return h(
    "ul.pictures",
    {},
    pictures.map((picture) => pictureItem(context, picture, 0)),
    action_cards.map((label) => h("li", {}, cardFace(label))),
  );
}

/** @param {Context} context @param {number} player */
const mayAdd = ({ view, play, fixing }, player) => play && (fixing || player === view.turn);

/** @param {Context} context @param {number} player @param {string} card */
async function add({ play, fixing }, player, card) {
  if (await play?.(fixing ? { event: "card", card, player } : { event: "lay", card })) closeDialog();
}

/** @param {Context} context @param {number} player */
function area(context, player) {
  const { pictures, full } = context.view.areas[player];
  const { name } = context.view.players[player];
  const label = context.fixing ? _("A card of {name}'s is missing", { name }) : _("Lay a card for {name}", { name });
  return h(
    "div.area",
    { class: paintOf(context.view.players[player], player) },
    h(
      "div.area-head",
      {},
      h("strong", {}, name),
      full && h("span.tag", {}, _("Full: no new picture")),
      mayAdd(context, player) &&
        button(label, () => chooseCard((/** @type {string} */ card) => add(context, player, card)), {
          icon: "plus",
          iconOnly: true,
          kind: "quiet",
        }),
    ),
    h(
      "ul.pictures",
      {},
      pictures.map((picture) => pictureItem(context, picture, player)),
    ),
  );
}

/** @param {Context} context @param {import("api").PictureView} picture @param {number} player */
function pictureItem(context, picture, player) {
  const { play, local, marks, fixing, view } = context;
  const parts = picture.parts.map(({ label, there }, index) => {
    const missing = { role: "img", "aria-label": _("Missing: {card}", { card: cardName(label) }) };
    const face = there ? cardFace(label) : h("span.card-face.missing", missing, number(index + 1));
    const look = { class: marks.some((mark) => mark.label === label) && "hinted" };
    const tappable = there
      ? play && (fixing || local.action || player === view.turn || picture.refuse)
      : mayAdd(context, player);
    if (!tappable) return h("span.part", look, face);
    const onclick = there ? () => tapCard(context, player, picture, label) : once(() => add(context, player, label));
    const picked =
      local.action && there && !fixing ? local.picked.some((/** @type {Picked} */ { card }) => card === label) : null;
    return h("button.part", { ...look, type: "button", "aria-pressed": picked, onclick }, face);
  });
  const state = picture.refuse
    ? [icon("lock"), REFUSE_WORDS[picture.refuse]]
    : picture.complete && [icon("check"), _("Complete")];
  return h(
    "li",
    { key: picture.picture },
    strip(picture.picture, parts),
    h("small.row", {}, state || capital(picture.name)),
  );
}

/** @param {Context} context @param {number} owner @param {import("api").PictureView} shown @param {string} card */
function tapCard(context, owner, { picture, refuse }, card) {
  const { view, play, local, remember, fixing } = context;
  if (fixing) return fixCard(context, owner, card);
  if (local.action === "refuse") return play?.({ event: "refuse", owner, picture });
  if (local.action === "reuse") return play?.({ event: "reuse", player: local.player, owner, picture });
  if (!local.action) return playCard(context, owner, card, Boolean(refuse));
  const others = local.picked.filter((/** @type {Picked} */ one) => one.card !== card);
  remember({
    picked:
      others.length < local.picked.length ? others : [...others.slice(1 - CARDS_PER_ACTION), { card, to: view.turn }],
  });
}

/** @param {Context} context @param {string} label @param {object} event @param {string} [kind] */
const act = ({ play }, label, event, kind) =>
  button(
    label,
    once(async () => (await play?.(event)) && closeDialog()),
    { kind },
  );

/** @param {Context} context @param {number} owner @param {string} card @param {boolean} refused */
function playCard(context, owner, card, refused) {
  const reusers = () =>
    context.view.players.map(({ name }, player) =>
      button(_("{name} moves the Refuse card", { name }), () => {
        context.remember({ action: "reuse", player, picked: [] });
        closeDialog();
      }),
    );
  openDialog(capital(cardName(card)), () => [
    owner === context.view.turn && act(context, _("Discard it"), { event: "discard", card }, "primary"),
    refused && [h("h3", {}, _("Was the Refuse card forgotten?")), h("div.row", {}, reusers())],
  ]);
}

/** @param {Context} context @param {number} owner @param {string} card */
function fixCard(context, owner, card) {
  const replace = async (/** @type {string} */ real) =>
    (await context.play?.({ event: "card", card: real, was: card, player: owner })) && closeDialog();
  openDialog(capital(cardName(card)), () =>
    h(
      "div.row",
      {},
      context.view.players.map(
        ({ name }, player) =>
          player !== owner && act(context, _("It's {name}'s", { name }), { event: "card", card, player }),
      ),
      button(_("It's another card"), () => chooseCard(replace)),
      act(context, _("It isn't there"), { event: "card", card, player: null }),
    ),
  );
}
