// What a game's `page/main.js` is given to draw with.

import { send } from "./api.js";
import { redraw, set, store } from "./store.js";
import { play } from "./taps.js";

// Tiles or cards that were entered on this screen, with the server's view of them.
const entered = { hand: [], round: "", asked: "", view: null };
const scratch = { key: "", values: {} };

export function liveContext() {
  const { game, view, look, reading, key } = store.state;
  const moment = view ? view.version : reading?.number;
  return context({ game, view: view ?? look, key, moment, grids: reading?.grids ?? [], play: view && play });
}

/**
 * `play` is missing where no move can be made: in a past game, or while only looking at the table.
 * `local` is the page's own scratch state, which `remember` changes; it is dropped when the game moves on.
 */
export function context({ game, view, key, moment, at, grids = [], play }) {
  const seated = Number.isInteger(view.seat);
  if (scratch.key !== `${key} ${view.version} ${at}`)
    Object.assign(scratch, { key: `${key} ${view.version} ${at}`, values: {} });
  if (entered.round !== `${key} ${view.turn}`)
    Object.assign(entered, { round: `${key} ${view.turn}`, hand: [], view: null });
  return {
    game,
    view: seated ? view : withEnteredHand(view, `${moment} ${at}`, at),
    hand: seated ? view.hand : entered.hand,
    setHand: (hand) => (seated ? send("phone/hand", { hand }) : set(entered, { hand })),
    seated,
    looking: !view.players,
    grids,
    play,
    local: scratch.values,
    remember: (changes) => set(scratch.values, changes),
    marks: [],
  };
}

function withEnteredHand(view, moment, at) {
  if (!entered.hand.length) return view;
  const question = JSON.stringify([entered.round, moment, entered.hand]);
  if (entered.asked !== question) ask(question, at);
  // While the answer is on its way, the last one will do, unless its taps belong to an older version of the game.
  return entered.view && entered.view.version === view.version && entered.view.at === view.at ? entered.view : view;
}

async function ask(question, at) {
  entered.asked = question;
  const answer = await Promise.resolve().then(() => send("game/try", { hand: entered.hand, at }));
  if (entered.asked !== question) return;
  if (answer) entered.view = answer.view;
  else entered.hand = entered.hand.slice(0, -1);
  redraw();
}
