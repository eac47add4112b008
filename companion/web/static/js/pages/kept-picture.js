// The picture of a quick answer that the next game goes on from. It waits on the start screen, through a reload or a
// visit to another page, until that game begins or the family lets it go.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button, card, note } from "../parts/controls.js";
import { startFixing } from "../parts/fix.js";
import { choose, go, keep, playing, set, setting, store } from "../store.js";
import { _ } from "../words.js";

/** @typedef {{game: string, id: string, mended: boolean, gone?: boolean}} Kept  A `mended` one was misread. */

/** @returns {Kept | null} */
function keptFor(/** @type {string} */ game) {
  const kept = setting("kept", null);
  return kept?.game === game ? kept : null;
}

/** With no `id`, the game begins afresh. @param {Kept} kept */
export function keepScoreFrom(kept) {
  keep("kept", kept.id ? kept : null);
  go(`new/${kept.game}`);
}

export function keptPicture(/** @type {string} */ game) {
  const kept = keptFor(game);
  if (!kept) return null;
  const onerror = () => store.online && choose("kept", { ...kept, gone: true });
  return card(
    _("The game goes on from this table"),
    kept.gone
      ? note(_("That picture is no longer here. Start the game, and take it again."))
      : h("img.keepsake", { src: `/api/answers/${kept.id}/picture`, alt: _("The picture that was read"), onerror }),
    button(_("Begin with an empty table instead"), () => choose("kept", null)),
  );
}

/** For a game that has just been started. */
export async function goOnFromKeptPicture(/** @type {string} */ game) {
  const kept = keptFor(game);
  keep("kept", null);
  if (!kept || kept.gone) return;
  try {
    await post(`answers/${kept.id}/keep-score?table`, { key: store.state.key });
    if (kept.mended) startFixing(playing());
  } catch (error) {
    const notice = /** @type {Error} */ (error).message;
    addEventListener("hashchange", () => set(store, { notice }), { once: true }); // a new page clears the notices
  }
}
