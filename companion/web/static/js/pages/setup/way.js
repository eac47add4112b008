// The way into Set up my game from any page, and back to it.

import { button } from "../../parts/controls.js";
import { go, keep, setting, store } from "../../store.js";
import { _ } from "../../words.js";

/** Its boxed pieces are unknown, and this device has not seen the family play with the printed kit. */
export const needsTeaching = (/** @type {string} */ game) =>
  Boolean(store.games[game].page.teaching?.required) &&
  !store.state.taught_games.includes(game) &&
  !setting(`kit.${game}`, false);

export const usesTheKit = (/** @type {string} */ game) => keep(`kit.${game}`, true);

/** @param {string} game @param {string} step */
export function openSetUp(game, step) {
  if (!location.hash.startsWith("#/setup")) keep("before set-up", { game, address: location.hash.slice(2) });
  go(`setup/${game}/${step}`);
}

/** @returns {string} */
export function cameFrom(/** @type {string} */ game) {
  const before = setting("before set-up", {});
  return before.game === game ? before.address : `new/${game}`;
}

/** @param {string} game @param {string | false | null} [kind] */
export const setUpButton = (game, kind, step = "camera") =>
  button(_("Set up my game"), () => openSetUp(game, step), { icon: "camera", kind });

/** For the pages that only a game with pieces to teach has. */
export const teachingOf = (/** @type {string} */ game) =>
  /** @type {import("../../game-page.js").Teaching} */ (store.games[game].page.teaching);
