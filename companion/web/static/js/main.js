// Starts the page, and draws whichever page the address names.

import { followChanges, get, pause } from "./api.js";
import { stayAwake } from "./awake.js";
import { h, patch } from "./dom.js";
import { keyButtons, listenForKeys } from "./keys.js";
import { lens as filming, resumeOwnCamera } from "./lens.js";
import { narrate } from "./narrator.js";
import history from "./pages/history.js";
import home from "./pages/home.js";
import how from "./pages/how.js";
import keep from "./pages/keep.js";
import lens from "./pages/lens.js";
import newGame from "./pages/new.js";
import phone from "./pages/phone.js";
import phones from "./pages/phones.js";
import play from "./pages/play.js";
import puzzle from "./pages/puzzle.js";
import quick from "./pages/quick.js";
import review from "./pages/review.js";
import setup from "./pages/setup/index.js";
import storage from "./pages/storage.js";
import { bar, notices } from "./parts/bar.js";
import { closeDialog, drawDialog } from "./parts/dialog.js";
import { showLivePicture } from "./parts/picture.js";
import { applyTheme } from "./parts/settings.js";
import { keepSeat } from "./seat.js";
import { drawWith, store } from "./store.js";
import { unlockOnFirstTap } from "./voice.js";
import { _ } from "./words.js";

/**
 * The address is `#/NAME/SUBJECT/PART`.
 * @typedef {object} Page
 * @property {(subject: string) => string} title
 * @property {(subject: string, part: string) => unknown} draw
 * @property {(subject: string, part: string) => unknown} [enter]
 * @property {() => unknown} [leave]
 * @property {(subject: string) => string} [back]
 * @property {() => unknown} [inBar]
 * @property {boolean} [awake]  It keeps the screen on.
 * @property {boolean} [forGame]  Its subject is a game's name.
 */

/** @type {Record<string, Page>} */
const PAGES = {
  "": home,
  new: newGame,
  play,
  how,
  setup,
  phones,
  phone,
  lens,
  history,
  review,
  storage,
  quick,
  puzzle,
  keep,
};
const RETRY_MS = 1000;

/** @type {ReturnType<typeof route> | undefined} */
let current;

function route() {
  const [name = "", subject = "", part = ""] = location.hash.slice(2).split("/");
  const named = Object.hasOwn(PAGES, name) ? PAGES[name] : PAGES[""];
  const page = named.forGame && !Object.hasOwn(store.games, subject) ? PAGES[""] : named;
  return { address: location.hash, subject, part, page };
}

function whereThingsStand(/** @type {import("./store.js").State} */ { demo, view, puzzle }) {
  if (demo || (view && !view.shown.over)) return "play";
  return puzzle && puzzle.stage !== "solved" ? `puzzle/${puzzle.game}` : "";
}

const atTheTable = () => current?.page === play && Boolean(store.state.view);

function draw() {
  if (!store.state) return;
  if (!location.hash) location.replace(`#/${whereThingsStand(store.state)}`);
  const earlier = current;
  if (location.hash !== current?.address) {
    earlier?.page.leave?.();
    current = route();
    Object.assign(store, { notice: "", cheer: "", previous: earlier?.address.slice(2) ?? "" });
    closeDialog();
    current.page.enter?.(current.subject, current.part);
  }
  if (!earlier) resumeOwnCamera();
  const { page, subject, part, address } = current;
  const title = page.title(subject);
  document.title = page === home ? title : _("{page} – Table Companion", { page: title });
  const focused = document.activeElement;
  patch(
    document.getElementById("app"),
    atTheTable() && keyButtons(),
    bar(page, subject),
    h("main", { key: address }, page.draw(subject, part)),
    notices(),
  );
  drawDialog();
  stayAwake(Boolean(page.awake) || filming.on);
  narrate();
  keepSeat();
  if (earlier && earlier !== current) startReadingAtTheTop();
  else if (!focused?.isConnected && document.activeElement === document.body) keepFocusNear();
}

const find = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** The button that was pressed has gone, and the keyboard would start again from the top of the page. */
function keepFocusNear() {
  (find("[data-resume]") ?? find(".panel"))?.focus({ preventScroll: true });
}

function startReadingAtTheTop() {
  find("h1")?.setAttribute("tabindex", "-1");
  find("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function loadGames() {
  /** @type {import("api").Catalogue | null} */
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
listenForKeys(atTheTable);
followChanges();
showLivePicture();
