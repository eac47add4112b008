// Re-Fused cards as pictures, and a way to choose one.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { capital } from "/static/js/parts/controls.js";
import { closeDialog, openDialog } from "/static/js/parts/dialog.js";
import { store } from "/static/js/store.js";

/** `{picture, place, of}`, or null for an action card. */
export function parse(label) {
  const [, picture, place, of] = label.match(/^(.*):(\d+)\/(\d+)$/) ?? [];
  return place ? { picture, place: Number(place), of: Number(of) } : null;
}

export function cardName(label) {
  const card = parse(label);
  return card ? `${card.picture.replaceAll("_", " ")}, part ${card.place} of ${card.of}` : `${label} card`;
}

export function cardFace(label, alt = cardName(label)) {
  const taught = store.state.taught.includes(label);
  if (taught || store.games.refused.house_cards.includes(label))
    return h("span.card-face", {}, artImage("refused", label, alt, taught));
  return h("span.card-face.plain", { role: "img", "aria-label": cardName(label) }, parse(label)?.place);
}

/** The parts of a picture side by side. One that runs downward lies on its side, so that its parts still join. */
export const strip = (picture, parts) =>
  h("div.strip", { class: store.games.refused.running_down.includes(picture) && "lying" }, parts);

export function chooseCard(onchoose) {
  const known = store.state.taught.length ? store.state.taught : store.games.refused.house_cards;
  const sets = new Map(
    known
      .map(parse)
      .filter(Boolean)
      .map(({ picture, of }) => [picture, of]),
  );
  const part = (label) =>
    h(
      "button.part",
      { type: "button", onclick: async () => (await onchoose(label)) && closeDialog() },
      cardFace(label),
    );
  const whole = ([picture, of]) =>
    h(
      "li",
      {},
      strip(
        picture,
        Array.from({ length: of }, (_, index) => part(`${picture}:${index + 1}/${of}`)),
      ),
      h("small", {}, capital(picture)),
    );
  openDialog("Which card?", () => h("ul.pictures", {}, [...sets].map(whole)));
}
