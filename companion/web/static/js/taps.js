// A tap on the game. It names the version that it saw and has an id, so it counts once or not at all.

import { attempt, pause, post } from "./api.js";
import { store } from "./store.js";

const TRIES = 3;
const RETRY_MS = 700;

let last = null; // the newest tap that is still waiting for its answer

let taken = 0;

/** How many of this page's taps the game has taken. */
export const tapsTaken = () => taken;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Taps wait their turn, and each builds on the one before; if that is refused, so are those behind it.
 * `body` may be a function, which is asked when its turn has come. `stored` is the view of a game in the history.
 * @param {import("./store.js").View | null} stored
 */
export function tap(action, body = {}, stored = null) {
  const { key, view } = store.state;
  const [game, seen] = stored ? [{ id: stored.id }, stored.version] : [{ key }, view?.version];
  const before = last?.of === JSON.stringify(game) ? last : null;
  const own = { of: JSON.stringify(game), leaves: seen };
  const run = async () => {
    if (before && !(await before.answer)) return;
    const builtOn = Math.max(seen, before?.leaves ?? 0);
    const fields = { ...game, seen: builtOn, tap: newId(), ...(body instanceof Function ? body() : body) };
    const answer = await attempt(deliver(`game/${action}`, fields));
    if (answer) taken += 1;
    own.leaves = stored ? builtOn + 1 : Math.min(builtOn + 1, store.state.view?.version);
    return answer;
  };
  last = own;
  return (own.answer = run().finally(() => last === own && (last = null)));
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

/** An event may be a function of the view as it will be by then, so that quick taps on a counter all count. */
export const play = (...events) =>
  tap("play", () => ({ events: events.map((event) => (event instanceof Function ? event(store.state.view) : event)) }));

/** Wraps a click handler so that the second half of a double tap is not a second move. */
export const once = (handler) => (click) => click.detail > 1 || handler();
