// Starts the page, and draws whichever page the address names.

import keep from "./pages/keep.js";
import meet from "./pages/meet.js";
import puzzle from "./pages/puzzle.js";
import quick from "./pages/quick.js";
import { followChanges, get, pause } from "./api.js";
import { stayAwake } from "./awake.js";
import { h, patch } from "./dom.js";
import { narrate } from "./narrator.js";
import camera from "./pages/camera.js";
import history from "./pages/history.js";
import home from "./pages/home.js";
import how from "./pages/how.js";
import lens from "./pages/lens.js";
import newGame from "./pages/new.js";
import phone from "./pages/phone.js";
import phones from "./pages/phones.js";
import play from "./pages/play.js";
import review from "./pages/review.js";
import storage from "./pages/storage.js";
import teach from "./pages/teach.js";
import { bar, notices } from "./parts/bar.js";
import { closeDialog, drawDialog } from "./parts/dialog.js";
import { showLivePicture } from "./parts/picture.js";
import { applyTheme } from "./parts/settings.js";
import { keepSeat } from "./seat.js";
import { drawWith, store } from "./store.js";
import { unlockOnFirstTap } from "./voice.js";

// A page has a `title` and a `draw`, and may have `enter`, `leave`, `back`, `awake` and `forGame`.
const PAGES = {
  "": home,
  new: newGame,
  play,
  how,
  teach,
  camera,
  phones,
  phone,
  lens,
  history,
  review,
  storage,
  quick,
  meet,
  puzzle,
  keep,
};
const RETRY_MS = 1000;

let current = null;

function route() {
  const [name = "", subject = ""] = location.hash.slice(2).split("/");
  const page = Object.hasOwn(PAGES, name) ? PAGES[name] : home;
  return { address: location.hash, subject, page: page.forGame && !Object.hasOwn(store.games, subject) ? home : page };
}

function whereThingsStand({ demo, view, puzzle, game }) {
  if (puzzle && puzzle.stage !== "solved") return `puzzle/${game}`;
  return demo || (view && !view.shown.over) ? "play" : "";
}

function draw() {
  if (!store.state) return;
  const { state } = store;
  if (!location.hash) location.replace(`#/${whereThingsStand(state)}`);
  const [earlier, moved] = [current, location.hash !== current?.address];
  if (moved) {
    earlier?.page.leave?.();
    current = route();
    Object.assign(store, { notice: "", cheer: "" });
    closeDialog();
    current.page.enter?.(current.subject);
  }
  const { page, subject, address } = current;
  document.title = page === home ? "Table Companion" : `${page.title(subject)} – Table Companion`;
  const focused = document.activeElement;
  patch(document.getElementById("app"), bar(page, subject), h("main", { key: address }, page.draw(subject)), notices());
  drawDialog();
  stayAwake(Boolean(page.awake));
  narrate();
  keepSeat();
  if (moved && earlier) startReadingAtTheTop();
  else if (!focused.isConnected && document.activeElement === document.body) keepFocusNear();
}

/** The button that was pressed has gone, and the keyboard would start again from the top of the page. */
function keepFocusNear() {
  const next = document.querySelector("[data-resume]") ?? document.querySelector(".panel");
  next?.focus({ preventScroll: true });
}

function startReadingAtTheTop() {
  const heading = document.querySelector("h1");
  heading?.setAttribute("tabindex", -1);
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function loadGames() {
  let catalogue;
  while (!(catalogue = await get("games").catch(() => null))) await pause(RETRY_MS);
  const pages = await Promise.all(catalogue.games.map(({ game }) => import(`/games/${game}/main.js`)));
  catalogue.games.forEach((entry, index) => (store.games[entry.game] = { ...entry, page: pages[index].default }));
}

applyTheme();
await loadGames();
drawWith(draw);
addEventListener("hashchange", draw);
unlockOnFirstTap();
followChanges();
showLivePicture();
