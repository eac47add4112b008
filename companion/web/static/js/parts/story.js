// The moves of the game on the table, fetched when a page first wants them after a change.

import { get } from "../api.js";
import { playing, set, store } from "../store.js";
import { _ } from "../words.js";

/** @typedef {import("api").StoryMove} StoryMove */

const known = { of: "", key: "", story: /** @type {StoryMove[]} */ ([]) };

export function liveStory() {
  const { key } = store.state;
  const of = `${key} ${playing().version}`;
  if (known.of !== of) {
    Object.assign(known, { of, key, story: known.key === key ? known.story : [] });
    get("history/0").then(
      ({ story }) => known.of === of && set(known, { story }),
      () => (known.of = ""),
    );
  }
  return known.story;
}

export function moveWords(/** @type {StoryMove | undefined} */ move) {
  if (!move) return _("Before the first move.");
  return move.skipped
    ? _("This move no longer fits, and does not count.")
    : move.said || _("The table was brought up to date.");
}
