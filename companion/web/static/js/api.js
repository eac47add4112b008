// Requests to the companion, and the loop that keeps `store.state` fresh.

import { set, setting, store } from "./store.js";
import { _ } from "./words.js";

const UNREACHABLE = _("The companion can't be reached. Check that it is still running, and that the Wi-Fi is on.");
const RETRY_MS = 1000;
const POLL_TIMEOUT_MS = 15000; // well past the longest that the server keeps a request waiting
const NOT_INVITED = 401;

class Refusal extends Error {
  constructor(message, status = 0, code = "") {
    super(message);
    Object.assign(this, { status, code });
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `AbortSignal.timeout` needs Safari 16. */
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

async function request(path, options) {
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { ...options, headers: { "Companion-Side": setting("side", "S") } });
    answer = await response.json();
  } catch {
    throw new Refusal(UNREACHABLE);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status, answer.code);
  if (answer.state) accept(answer.state);
  return answer;
}

export const get = (path, options = {}) => request(path, options);

/** `body` is a file, or anything that JSON can say. */
export function post(path, body = {}, options = {}) {
  return request(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), ...options });
}

/** Shows a refusal to the player instead of throwing it. Resolves to the answer, or to nothing. */
export async function attempt(promise) {
  set(store, { notice: "", cheer: "" });
  try {
    return await promise;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    set(store, { notice: error.message });
  }
}

export const send = (path, body) => attempt(post(path, body));

// Answers can overtake each other. `run` changes when the companion is restarted and counts from nothing again.
function accept(state) {
  const known = store.state;
  if (!known || known.run !== state.run || known.number <= state.number) set(store, { state });
}

let waiting = null; // the request for the next change
let stale = false;

/** Asks for the state afresh, as this device is now to see it. */
export function refresh() {
  stale = true;
  waiting?.abort("woke");
}

export async function followChanges() {
  // A phone that wakes may hold a request on a connection that died while it slept.
  document.addEventListener("visibilitychange", () => document.hidden || waiting?.abort("woke"));
  for (;;) {
    const controller = (waiting = new AbortController());
    const timer = setTimeout(() => controller.abort(), POLL_TIMEOUT_MS);
    const { run = "", number = -1 } = (store.online && !stale && store.state) || {};
    stale = false;
    try {
      const answer = await get(`state?run=${run}&seen=${number}`, { signal: controller.signal });
      if (!store.online) set(store, { online: true });
      if (answer.crowded) await pause(RETRY_MS);
    } catch (error) {
      if (error.status === NOT_INVITED) return location.reload();
      if (controller.signal.reason === "woke") continue;
      set(store, { online: false });
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}
