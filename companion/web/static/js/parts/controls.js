// The buttons, switches and choosers that every page is made of.

import { h } from "../dom.js";
import { icon } from "./icons.js";

const face = (label, name, iconOnly) => [name && icon(name), h("span", { class: iconOnly && "unseen" }, label)];

/** A button that is `off` stays in the tab order, so that a keyboard's focus is not lost when it is spent. */
export function button(label, onclick, { icon: name, kind, iconOnly, off, ...attributes } = {}) {
  return h(
    "button.button",
    {
      type: "button",
      class: [kind, iconOnly && "round"],
      title: iconOnly ? label : null,
      "aria-disabled": off ? true : null,
      onclick: off ? null : onclick,
      ...attributes,
    },
    face(label, name, iconOnly),
  );
}

export function link(label, href, { icon: name, kind, iconOnly, ...attributes } = {}) {
  const look = { class: [kind, iconOnly && "round"], title: iconOnly ? label : null };
  return h("a.button", { href, ...look, ...attributes }, face(label, name, iconOnly));
}

const HAS_CAMERA_APP = matchMedia("(pointer: coarse)").matches;

/**
 * With `camera`, a phone offers both its camera and its gallery: Android 14 opens only one, by `capture`.
 * With `key`, a redraw while the camera is open can't hand the file to a button that has taken this one's place.
 */
export function fileButton(label, onfile, { icon: name = "photo", kind, accept = "image/*,.heic", camera, key } = {}) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) onfile(file);
  };
  const input = (capture) => h("input.unseen", { key, type: "file", accept, capture, onchange });
  if (!camera || !HAS_CAMERA_APP) return h("label.button", { class: kind }, face(label, name), input());
  const gallery = `${label}, from the gallery`;
  return h(
    "span.pair",
    {},
    h("label.button", { class: kind }, face(label, name === "photo" ? "camera" : name), input("environment")),
    h("label.button.round", { title: gallery }, face(gallery, "photo", true), input()),
  );
}

export function toggle(label, on, onchange, detail) {
  return h(
    "label.toggle",
    {},
    h("span", {}, h("strong", {}, label), detail && h("small", {}, detail)),
    h("input", { type: "checkbox", role: "switch", checked: on, onchange: ({ target }) => onchange(target.checked) }),
  );
}

/** One of several. Each choice is `{value, label}`, and may bring a `picture`. */
export function choices(question, options, chosen, onchoose, { quiet } = {}) {
  const option = ({ value, label, picture }) =>
    h(
      "label.choice",
      { class: picture && "pictured" },
      h("input", { type: "radio", name: question, checked: value === chosen, onchange: () => onchoose(value) }),
      picture,
      h("span", {}, label),
    );
  return h(
    "fieldset.choices",
    {},
    h("legend", { class: quiet && "unseen" }, question),
    h("div.row", {}, options.map(option)),
  );
}

export function stepper(label, value, onchange, { min = 0, max = 999 } = {}) {
  return h(
    "div.stepper",
    { role: "group", "aria-label": label },
    h("span.stepper-label", {}, label),
    button(`${label}: one less`, () => onchange(value - 1, -1), { icon: "minus", iconOnly: true, off: value <= min }),
    h("output", {}, value),
    button(`${label}: one more`, () => onchange(value + 1, 1), { icon: "plus", iconOnly: true, off: value >= max }),
  );
}

export const note = (text, name = "warning", kind = "warn") =>
  h("p.note", { class: kind }, icon(name), h("span", {}, text));

export const card = (title, ...children) => h("section.card", {}, title && h("h2", {}, title), children);

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
