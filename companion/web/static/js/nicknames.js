// What a voice that may live on the internet says in place of a name: the player's animal or colour.

import { avatarName, COLOURS } from "./parts/avatars.js";
import { store } from "./store.js";
import { _ } from "./words.js";

const LETTER = "[\\p{L}\\p{N}]";

// By name, from every game that this page has shown: a sentence can outlast its game.
const nicknames = new Map();

export function noteNames(view) {
  if (!view?.players || (store.state.demo && !view.id)) return;
  const words = view.players.map(({ robot, avatar, colour }, seat) =>
    avatarName(robot ? "robot" : avatar || colour || COLOURS[seat % COLOURS.length]),
  );
  view.players.forEach(({ name }, seat) => {
    const shared = words.indexOf(words[seat]) !== words.lastIndexOf(words[seat]);
    if (name !== _("Player {number}", { number: seat + 1 }))
      nicknames.set(name, shared ? _("{nickname} {number}", { nickname: words[seat], number: seat + 1 }) : words[seat]);
  });
}

export function withoutNames(text) {
  if (!nicknames.size) return text;
  const longestFirst = [...nicknames.keys()].sort((one, other) => other.length - one.length);
  const names = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  // Whole words are passed over, so that Al is not found in "Always". A lookbehind would need Safari 16.4.
  const pattern = new RegExp(`(${names})(?!${LETTER})|${LETTER}+`, "gu");
  return text.replace(pattern, (word, name) => (name ? nicknames.get(name) : word));
}
