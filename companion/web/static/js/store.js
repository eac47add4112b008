// What the page knows: the server's last word, the catalogue of games, and this device's own settings.

/** @typedef {import("api").State} State */
/** @typedef {NonNullable<State["view"]>} View */
/** @typedef {View["players"][number]} Player */
/** @typedef {import("api").Catalogue["games"][number] & {page: import("./game-page.js").GamePage}} Game */

export const store = {
  /** Nothing is drawn until it has come. */
  state: /** @type {State} */ (/** @type {unknown} */ (null)),
  games: /** @type {Record<string, Game>} */ ({}),
  online: true,
  previous: "", // the address of the page before this one, without `#/`
  notice: "", // something was refused
  cheer: "", // something went well, where the page would not show it otherwise
};

/** For what is drawn only while a game is being played. */
export const playing = () => /** @type {View} */ (store.state.view);

let draw = () => {};
let scheduled = false;

export function drawWith(/** @type {() => void} */ painter) {
  draw = painter;
}

export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    draw();
  });
}

/** Changes part of a page's own state, and shows it. @template {object} T @param {T} target @param {Partial<T>} changes */
export function set(target, changes) {
  Object.assign(target, changes);
  redraw();
}

const unsaved = new Map(); // for browsers that refuse storage

/** @param {string} name @param {unknown} fallback @returns {any} */
export function setting(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(`companion.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    localStorage.setItem(`companion.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {string} name @param {unknown} value */
export function choose(name, value) {
  keep(name, value);
  redraw();
}

export function go(/** @type {string} */ path) {
  location.hash = `#/${path}`;
}
