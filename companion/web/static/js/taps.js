// A tap on the game. It names the version that it saw and has an id, so it counts once or not at all.

import { attempt, pause, post } from "./api.js";
import { store } from "./store.js";

const TRIES = 3;
const RETRY_MS = 700;

let underWay = false;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export async function tap(action, body = {}) {
  if (underWay) return;
  underWay = true;
  const { key, view } = store.state;
  try {
    return await attempt(deliver(`game/${action}`, { key, seen: view?.version, tap: newId(), ...body }));
  } finally {
    underWay = false;
  }
}

async function deliver(path, body) {
  for (let tried = 1; ; tried += 1) {
    try {
      return await post(path, body);
    } catch (error) {
      if (error.status || tried === TRIES) throw error;
      await pause(RETRY_MS);
    }
  }
}

export const play = (...events) => tap("play", { events });

/** Wraps a click handler so that the second half of a double tap is not a second move. */
export const once = (handler) => (click) => click.detail > 1 || handler();
