// Pages describe themselves afresh on every change; `patch` then alters only what differs, so that the keyboard's
// focus, a half-typed name and a screen reader's place all survive. Text is never parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const NOT_OURS = ["open", "tabindex"]; // set by the reader, and on a heading that has been given the focus

export const h = (tag, attributes, ...children) =>
  build((name) => document.createElement(name), tag, attributes, children);
export const s = (tag, attributes, ...children) =>
  build((name) => document.createElementNS(SVG, name), tag, attributes, children);

/** `tag` may carry classes, as in "p.lead". `key` gives an element an identity among its siblings. */
function build(create, tag, attributes, children) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  element.listeners = {};
  element.live = {};
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (key === "key") element.key = value;
    else if (key === "class") classes.push(...[value].flat().filter(Boolean));
    else if (key === "style") element.style.cssText = value;
    else if (key.startsWith("on")) element[key] = element.listeners[key] = value;
    else if (LIVE_PROPERTIES.includes(key)) element.live[key] = value;
    else if (key.startsWith("aria-")) element.setAttribute(key, value);
    else if (value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.append(...nodes(children));
  return Object.assign(element, element.live);
}

// A name in a right-to-left script would pull the numbers and the names beside it into its own order.
const RTL = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RTL_RUN = new RegExp(`${RTL}+(?:[ \\u200c\\u200d]${RTL}+)*`, "g");
const isolated = (text) => `${text}`.replace(RTL_RUN, "\u2067$&\u2069");

// What is left out keeps its place as an empty text, so that its siblings stay paired with their old selves.
function nodes(children) {
  const absent = (child) => child === null || child === undefined || child === false;
  return children
    .flat(Infinity)
    .map((child) => (child instanceof Node ? child : new Text(absent(child) ? "" : isolated(child))));
}

export function patch(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map((node) => node.key));
  const present = [...parent.childNodes];
  for (const node of wanted) {
    // A keyed element stays where it is while others come and go around it: moving it would cost it the focus.
    const twin = node.key === undefined ? -1 : present.findIndex((old) => old.key === node.key);
    if (twin > 0) present.splice(0, twin).forEach((old) => old.remove());
    const next = present[0];
    if (!next || (twin < 0 && next.key !== undefined && keys.has(next.key))) parent.insertBefore(node, next ?? null);
    else update(present.shift(), node);
  }
  present.forEach((old) => old.remove());
}

function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.key !== fresh.key) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-own")) return; // a script looks after this one: the live picture, the phone's video
  updateAttributes(old, fresh);
  for (const name of Object.keys({ ...old.listeners, ...fresh.listeners })) old[name] = fresh.listeners[name] ?? null;
  old.listeners = fresh.listeners;
  patch(old, ...fresh.childNodes);
  for (const [name, value] of Object.entries(fresh.live)) if (old[name] !== value) old[name] = value;
}

function updateAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !NOT_OURS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the content security policy forbids the attribute itself
    else old.setAttribute(name, value);
  }
}
