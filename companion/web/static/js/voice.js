// Announcements: aloud while the voice is on, and otherwise to screen readers. Never both, or they talk over each other.

import { h } from "./dom.js";
import { withoutNames } from "./nicknames.js";
import { choose, redraw, setting, store } from "./store.js";
import { _, language } from "./words.js";

const KEPT_LINES = 5;
const UNHEARD_MS = 1000;
const LONGEST_QUEUE = 2; // announcements waiting to be said; beyond this the voice would lag behind the game
const PLAIN_VOICES = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)/; // Apple's standard ones
const CUT_SHORT = ["canceled", "interrupted"];

let queued = 0;
let said = "";
let withheldAName = false;
/** @type {AudioContext | null} */
let audio = null;

/** Only the table screen speaks at first: six phones in chorus would be no help. @returns {boolean} */
export const speaking = () => setting("voice", store.state.host);
export const lastSaid = () => said;

export function setSpeaking(/** @type {boolean} */ on) {
  choose("voice", on);
  if (on) speak(_("The voice is on."));
  else globalThis.speechSynthesis?.cancel();
}

/** What was `askedFor` is said at once. @param {string} text */
export function announce(text, askedFor = false) {
  if (!text) return;
  said = text;
  if (askedFor) globalThis.speechSynthesis?.cancel();
  if (!(speaking() && speak(text))) tellScreenReader(text);
}

/** Behind a modal dialog the page's own live region is inert. */
function tellScreenReader(/** @type {string} */ text) {
  const log = document.querySelector("dialog[open] .announcer") ?? document.querySelector(".announcer");
  log?.append(h("p", { "data-at": performance.now() }, text));
  if (log && log.children.length > KEPT_LINES) log.firstChild?.remove();
}

/** For a dialog that has just closed: what came into its live region a moment ago would go unheard with it. */
export function tellAgainFrom(/** @type {Element} */ dialog) {
  for (const line of dialog.querySelectorAll(".announcer p"))
    if (performance.now() - Number(line.getAttribute("data-at")) < UNHEARD_MS) tellScreenReader(line.textContent);
}

// Android calls every voice local, whatever its speech engine does. Chrome on a large tablet calls itself Linux.
const onAndroid = () =>
  /Android/.test(navigator.userAgent) || (/Linux/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/** While the list of voices is empty, the browser speaks with one of its own choice. */
export const voiceMayLeaveHome = () =>
  Boolean(globalThis.speechSynthesis) && (onAndroid() || !speechSynthesis.getVoices().length);

export const saysNames = () => setting("voice.names", null); // null until this device has been asked
export const sayNames = (/** @type {boolean} */ on) => choose("voice.names", on);
export const shouldAskAboutNames = () => withheldAName && saysNames() === null && voiceMayLeaveHome();

function fitToSend(/** @type {string} */ text) {
  const fit = voiceMayLeaveHome() && !saysNames() ? withoutNames(text) : text;
  if (fit !== text && !withheldAName) {
    withheldAName = true;
    redraw();
  }
  return fit;
}

const fits = (/** @type {SpeechSynthesisVoice} */ voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language;

/** Some browsers' voices live on the internet, and would be sent the players' names. Another language's would garble. */
export function lacksVoice() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.length > 0 && !voices.some(fits);
}

/** In Safari every voice claims to be the default, and the list begins with joke voices. */
function bestOf(/** @type {SpeechSynthesisVoice[]} */ voices) {
  const fitting = voices.filter(fits);
  const defaults = fitting.filter((voice) => voice.default);
  const usual = fitting.filter(({ name }) => PLAIN_VOICES.test(name));
  const own = usual.find(({ lang }) => lang === navigator.language);
  return (defaults.length === 1 ? defaults[0] : (own ?? usual[0] ?? fitting[0])) ?? null;
}

/** False if this device has no voice to say it with. */
function speak(/** @type {string} */ text) {
  const synthesis = globalThis.speechSynthesis;
  if (!synthesis || lacksVoice()) return false;
  const utterance = Object.assign(new SpeechSynthesisUtterance(fitToSend(text)), {
    lang: language,
    voice: bestOf(synthesis.getVoices()),
  });
  if (queued > LONGEST_QUEUE) {
    synthesis.cancel();
    queued = 0;
  }
  queued += 1;
  const over = () => (queued = Math.max(0, queued - 1));
  utterance.onend = over;
  utterance.onerror = ({ error }) => {
    over();
    if (text && !CUT_SHORT.includes(error)) tellScreenReader(text);
  };
  synthesis.speak(utterance);
  return true;
}

/** Browsers stay silent until a page has spoken once from a tap. */
export function unlockOnFirstTap() {
  globalThis.speechSynthesis?.getVoices(); // some browsers start loading their voices only now
  const unlock = () => {
    speak("");
    if (!store.state?.host) audio = new AudioContext();
  };
  // Safari suspends the sound whenever the phone has been locked, and wakes it only from a tap.
  document.addEventListener("click", () => audio?.resume());
  document.addEventListener("click", unlock, { once: true });
}

/** A private nudge for someone whose eyes are on the table. iPhones can't vibrate for a page, hence the sound. */
export function chime() {
  navigator.vibrate?.([200, 100, 200]);
  if (!audio || !setting("chime", true)) return;
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback"; // or an iPhone's silent switch mutes it
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  tone.frequency.setValueAtTime(880, audio.currentTime + 0.12);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}
