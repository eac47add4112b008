// Re-Fused cards as pictures, and a way to choose one.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { button, capital, choices } from "/static/js/parts/controls.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { set, store } from "/static/js/store.js";
import { _, number } from "/static/js/words.js";

const SIZES = [2, 3, 4, 5, 6];
const LONGEST_NAME = 30;

/** @type {Record<string, string>} */
export const ACTIONS = { relocate: _("Relocate"), reduce: _("Reduce"), refuse: _("Refuse") };

/** `{picture, place, of}`, or null for an action card. */
export function parse(label) {
  const [, picture, place, of] = label.match(/^(.*):(\d+)\/(\d+)$/) ?? [];
  return place ? { picture, place: Number(place), of: Number(of) } : null;
}

/** A picture that the family has taught keeps the name that they gave it. */
export function pictureName(picture) {
  const names = store.games.refused.picture_names;
  return Object.hasOwn(names, picture) ? names[picture] : picture.replaceAll("_", " ");
}

export function cardName(label) {
  const card = parse(label);
  return card
    ? _("{picture}, part {place} of {of}", { ...card, picture: pictureName(card.picture) })
    : (ACTIONS[label] ?? label);
}

export function cardFace(label, alt = cardName(label)) {
  const taught = store.state.taught.includes(label);
  if (taught || store.games.refused.house_cards.includes(label))
    return h("span.card-face", {}, artImage("refused", label, alt, taught));
  return h("span.card-face.plain", { role: "img", "aria-label": cardName(label) }, parse(label)?.place);
}

/** The parts of a picture, the way that it runs. */
export const strip = (picture, parts) =>
  h("div.strip", { class: store.games.refused.running_down.includes(picture) && "downward" }, parts);

/** @param {string[]} actions */
export function chooseCard(onchoose, actions = []) {
  const { taught, view } = store.state;
  const lying = view?.table.cards?.map(({ label }) => label) ?? [];
  const known = [...lying, ...(taught.some(parse) ? taught : store.games.refused.house_cards)];
  const sets = new Map(
    known
      .map(parse)
      .filter(Boolean)
      .map(({ picture, of }) => [picture, of]),
  );
  const part = (label) => h("button.part", { type: "button", onclick: () => onchoose(label) }, cardFace(label));
  const whole = ([picture, of]) =>
    h(
      "li",
      {},
      strip(
        picture,
        Array.from({ length: of }, (_part, index) => part(`${picture}:${index + 1}/${of}`)),
      ),
      h("small", {}, capital(pictureName(picture))),
    );
  openDialog(_("Which card?"), () => [
    h(
      "div",
      {},
      button(_("A picture that isn't here"), () => nameCard(onchoose), { icon: "pencil" }),
    ),
    h(
      "ul.pictures",
      {},
      actions.map((label) => h("li", {}, part(label))),
      [...sets].map(whole),
    ),
  ]);
}

function nameCard(onchoose) {
  const draft = { card: { picture: "", place: 1, of: 3 } };
  openDialog(_("Name the card"), () => [
    cardFields(draft.card, (card) => set(draft, { card })),
    button(_("Use this card"), () => onchoose(spell(draft.card)), { kind: "primary", off: !draft.card.picture }),
  ]);
}

export const spell = ({ picture, place, of }) => `${picture}:${place}/${of}`;

/** `between` goes under the name. */
export function cardFields(card, onchange, between) {
  const numbers = (values) => values.map((value) => ({ value, label: number(value) }));
  const amend = (changes) =>
    onchange({ ...card, ...changes, place: Math.min(changes.place ?? card.place, changes.of ?? card.of) });
  // A label is one word, and these two signs have a meaning in it.
  const oninput = ({ target }) =>
    amend({ picture: target.value.toLowerCase().replace(/[\s,]/g, "_").replace(/[:/]/g, "") });
  const value = card.picture.replaceAll("_", " ");
  return [
    h(
      "label.field",
      {},
      _("What is the picture of?"),
      h("input", { type: "text", value, maxlength: LONGEST_NAME, autocomplete: "off", oninput }),
    ),
    between?.(amend),
    choices(_("How many dots?"), numbers(SIZES), card.of, (of) => amend({ of })),
    choices(_("Which dot is marked?"), numbers([1, ...SIZES].slice(0, card.of)), card.place, (place) =>
      amend({ place }),
    ),
  ];
}
