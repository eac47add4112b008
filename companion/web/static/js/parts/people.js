// Who has played here before: their pictures, and the puzzles that they have solved.

import { get } from "../api.js";
import { set, store } from "../store.js";

const known = { people: /** @type {import("api").Person[]} */ ([]), edition: "" };

export function people() {
  const edition = `${store.state.run} ${store.state.history}`;
  if (known.edition !== edition) {
    known.edition = edition;
    get("people").then(
      (answer) => set(known, answer),
      () => {},
    );
  }
  return known.people;
}

export const personCalled = (name) => people().find((one) => one.name.toLowerCase() === name.trim().toLowerCase());
