// What the page knows: the server's last word, the catalogue of games, and this device's own settings.

export const store = {
  state: null,
  games: {}, // by name: the catalogue's entry, with the game's own module as `page`
  online: true,
  notice: "", // something was refused
  cheer: "", // something went well, where the page would not show it otherwise
};

let draw = () => {};
let scheduled = false;

export function drawWith(painter) {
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

/** Changes part of a page's own state, and shows it. */
export function set(target, changes) {
  Object.assign(target, changes);
  redraw();
}

const unsaved = new Map(); // for browsers that refuse storage

export function setting(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`companion.${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`companion.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

export function choose(name, value) {
  keep(name, value);
  redraw();
}

export function go(path) {
  location.hash = `#/${path}`;
}
