// What a game's `page/main.js` is given to draw with.

import { send } from "./api.js";
import { noteNames } from "./nicknames.js";
import { keep, redraw, set, setting, store } from "./store.js";
import { play } from "./taps.js";

// Tiles or cards that were entered on this screen, with the server's view of them.
const entered = { hand: [], round: "", asked: "", view: null };
const scratch = { key: "", values: {} };

/** @returns {import("./game-page.js").Context} */
export function liveContext() {
  const { game, view, look, reading, key } = store.state;
  const moment = view ? view.version : reading?.number;
  return context({ game, view: view ?? look, key, moment, grids: reading?.grids ?? [], play: view && play });
}

/**
 * `play` is missing where no move can be made: in a past game, or while only looking at the table.
 * `local` is the page's own scratch state, which `remember` changes; it is dropped when the game moves on.
 * `changing` is the event of a past move that is being made afresh, and `id` names its game if that is a stored one.
 * @param {{game: string, view: any, key: string} & Record<string, any>} about
 * @returns {import("./game-page.js").Context}
 */
export function context({ game, view, key, moment, at, id, changing, grids = [], play }) {
  noteNames(view);
  const seated = Number.isInteger(view.seat);
  const { keepsHand, handOf } = store.games[game].page;
  if (scratch.key !== `${key} ${view.version} ${at}`)
    Object.assign(scratch, { key: `${key} ${view.version} ${at}`, values: {} });
  const lasting = keepsHand && at === undefined && view.id; // also through a reload
  const round = lasting ? `game ${view.id}` : `${key} ${keepsHand ? "" : view.turn} ${at} ${Boolean(changing)}`;
  if (entered.round !== round) {
    const kept = setting("entered", {});
    const hand = lasting && kept.round === round ? kept.hand : (changing && handOf?.(changing)) || [];
    Object.assign(entered, { round, hand, view: null });
  }
  const enter = (hand) => {
    if (lasting) keep("entered", { round, hand });
    set(entered, { hand });
    return true;
  };
  return {
    game,
    key,
    view: seated ? view : withEnteredHand(view, `${moment} ${at} ${view.turned}`, { at, id }, enter),
    hand: seated ? view.hand : entered.hand,
    setHand: (hand) => (seated ? send("phone/hand", { hand }) : enter(hand)),
    seated,
    looking: !view.players,
    fixing: false,
    changing,
    grids,
    play,
    local: scratch.values,
    remember: (changes) => set(scratch.values, changes),
    marks: [],
  };
}

function withEnteredHand(view, moment, which, enter) {
  if (!entered.hand.length) return view;
  const question = JSON.stringify([entered.round, moment, entered.hand]);
  if (entered.asked !== question) ask(question, which, enter);
  // While the answer is on its way, the last one will do, unless its taps belong to an older version of the game.
  return entered.view && entered.view.version === view.version && entered.view.at === view.at ? entered.view : view;
}

async function ask(question, which, enter) {
  entered.asked = question;
  const answer = await Promise.resolve().then(() => send("game/try", { hand: entered.hand, ...which }));
  if (entered.asked !== question) return;
  if (answer) entered.view = answer.view;
  else if (store.online) enter(entered.hand.slice(0, -1));
  redraw();
}
