// The buttons, switches and choosers that every page is made of.

import { h } from "../dom.js";
import { _, language, number } from "../words.js";
import { icon } from "./icons.js";

/** @typedef {import("../game-page.js").Drawn} Drawn */
/** @typedef {{icon?: string | null, kind?: string | false | null, iconOnly?: boolean, off?: boolean} & Record<string, unknown>} Look */

/** @param {string} label @param {Look["icon"]} name */
const face = (label, name, iconOnly = false) => [name && icon(name), h("span", { class: iconOnly && "unseen" }, label)];

/**
 * A button that is `off` stays in the tab order, so that a keyboard's focus is not lost when it is spent.
 * @param {string} label @param {((click: MouseEvent) => unknown) | null} onclick @param {Look} [look]
 */
export function button(label, onclick, { icon: name, kind, iconOnly, off, ...attributes } = {}) {
  const look = { class: [kind, iconOnly && "round"], title: iconOnly ? label : null, "aria-disabled": off || null };
  return h(
    "button.button",
    { type: "button", ...look, onclick: off ? null : onclick, ...attributes },
    face(label, name, iconOnly),
  );
}

/** @param {string} label @param {string} href @param {Look} [look] */
export function link(label, href, { icon: name, kind, iconOnly, ...attributes } = {}) {
  const look = { class: [kind, iconOnly && "round"], title: iconOnly ? label : null };
  return h("a.button", { href, ...look, ...attributes }, face(label, name, iconOnly));
}

const HAS_CAMERA_APP = matchMedia("(pointer: coarse)").matches;

/**
 * With `camera`, a phone offers both its camera and its gallery: Android 14 opens only one, by `capture`.
 * With `key`, a redraw while the camera is open can't hand the file to a button that has taken this one's place.
 * @param {string} label @param {(file: File) => unknown} onfile
 * @param {Look & {accept?: string, camera?: boolean, key?: string}} [look]
 */
export function fileButton(label, onfile, { icon: name = "photo", kind, accept = "image/*,.heic", camera, key } = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = ""; // so that the same file can be chosen again
    if (file) onfile(file);
  };
  const input = (/** @type {string | null} */ capture) =>
    h("input.unseen", { key, type: "file", accept, capture, onchange });
  if (!camera || !HAS_CAMERA_APP) return h("label.button", { key, class: kind }, face(label, name), input(null));
  const gallery = _("{action}, from the gallery", { action: label });
  return h(
    "span.pair",
    { key },
    h("label.button", { class: kind }, face(label, name === "photo" ? "camera" : name), input("environment")),
    h("label.button.round", { title: gallery }, face(gallery, "photo", true), input(null)),
  );
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} onchange @param {string} [detail] */
export function toggle(label, on, onchange, detail) {
  const switched = (/** @type {{target: HTMLInputElement}} */ { target }) => onchange(target.checked);
  return h(
    "label.toggle",
    {},
    h("span", {}, h("strong", {}, label), detail && h("small", {}, detail)),
    h("input", { type: "checkbox", role: "switch", checked: on, onchange: switched }),
  );
}

/**
 * One of several.
 * @template T @param {string} question @param {{value: T, label: string, picture?: Drawn}[]} options
 * @param {T} chosen @param {(value: T) => unknown} onchoose
 */
export function choices(question, options, chosen, onchoose) {
  const drawn = options.map(({ value, label, picture }) =>
    h(
      "label.choice",
      { class: picture && "pictured" },
      h("input", { type: "radio", name: question, checked: value === chosen, onchange: () => onchoose(value) }),
      picture,
      h("span", {}, label),
    ),
  );
  return h("fieldset.choices", {}, h("legend", {}, question), h("div.row", {}, drawn));
}

/** @param {string} label @param {number} value @param {(value: number, by: number) => unknown} onchange */
export function stepper(label, value, onchange, { min = 0, max = 999 } = {}) {
  const [less, more] = [_("{what}: one less", { what: label }), _("{what}: one more", { what: label })];
  return h(
    "div.stepper",
    { role: "group", "aria-label": label },
    h("span.stepper-label", {}, label),
    button(less, () => onchange(value - 1, -1), { icon: "minus", iconOnly: true, off: value <= min }),
    h("output", {}, number(value)),
    button(more, () => onchange(value + 1, 1), { icon: "plus", iconOnly: true, off: value >= max }),
  );
}

export const note = (/** @type {Drawn} */ text, name = "warning", kind = "warn") =>
  h("p.note", { class: kind }, icon(name), h("span", {}, text));

/** @param {string | null} title @param {Drawn[]} children */
export const card = (title, ...children) => h("section.card", {}, title && h("h2", {}, title), children);

/** Something that waits for the family, with the ways to settle it. @param {string} kind @param {string} symbol
 * @param {Drawn} words @param {Drawn[]} buttons */
export const call = (kind, symbol, words, ...buttons) =>
  h("div.call", { class: kind }, icon(symbol), h("p", {}, words), h("div.row", {}, buttons));

/** For the style sheets, which size a text so that it fills a box of fixed size and no word has to break. */
export function fitted(/** @type {string} */ text) {
  const longest = Math.max(1, ...text.split(/\s+/).map((word) => word.length));
  return `--letters: ${text.length || 1}; --root: ${Math.sqrt(text.length || 1).toFixed(2)}; --word: ${longest}`;
}

export const capital = (/** @type {string} */ text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);
