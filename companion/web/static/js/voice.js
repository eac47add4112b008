// Announcements: always to screen readers, and aloud unless muted.

import { h } from "./dom.js";
import { withoutNames } from "./nicknames.js";
import { choose, redraw, setting, store } from "./store.js";

const KEPT_LINES = 5;
const LONGEST_QUEUE = 2; // sentences waiting to be said; beyond this the voice would lag behind the game

const PLAIN_VOICES = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)/; // Apple's standard ones

let queued = 0;
let audio = null;
let withheldAName = false;

// Only the table screen speaks at first: six phones in chorus would be no help.
export const speaking = () => setting("voice", store.state.host);

export function setSpeaking(on) {
  choose("voice", on);
  if (on) speak("Voice on.");
  else globalThis.speechSynthesis?.cancel();
}

/** What was `askedFor` is said at once, and also on a phone whose voice was never switched on. */
export function announce(text, askedFor = false) {
  if (!text) return;
  const log = document.getElementById("announcer");
  log.append(h("p", {}, text));
  if (log.children.length > KEPT_LINES) log.firstChild.remove();
  if (askedFor) globalThis.speechSynthesis?.cancel();
  if (askedFor ? setting("voice", true) : speaking()) speak(text);
}

// Android calls every voice local, whatever its speech engine does. Chrome on a large tablet calls itself Linux.
const onAndroid = () =>
  /Android/.test(navigator.userAgent) || (/Linux/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/** While the list of voices is empty, the browser speaks with one of its own choice. */
export const voiceMayLeaveHome = () =>
  Boolean(globalThis.speechSynthesis) && (onAndroid() || !speechSynthesis.getVoices().length);

export const saysNames = () => setting("voice.names", null); // null until this device has been asked
export const sayNames = (on) => choose("voice.names", on);
export const shouldAskAboutNames = () => withheldAName && saysNames() === null && voiceMayLeaveHome();

function fitToSend(text) {
  const fit = voiceMayLeaveHome() && !saysNames() ? withoutNames(text) : text;
  if (fit !== text && !withheldAName) {
    withheldAName = true;
    redraw();
  }
  return fit;
}

function speak(text) {
  const synthesis = globalThis.speechSynthesis;
  if (!synthesis) return;
  // Some browsers' voices live on the internet, and would be sent the players' names.
  const voices = synthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  const english = local.filter((voice) => voice.lang.startsWith("en"));
  const utterance = new SpeechSynthesisUtterance(fitToSend(text));
  utterance.lang = "en";
  // In Safari every voice claims to be the default, and the list begins with joke voices.
  const defaults = english.filter((voice) => voice.default);
  const usual = english.filter(({ name }) => PLAIN_VOICES.test(name));
  const own = usual.find(({ lang }) => lang === navigator.language);
  utterance.voice = (defaults.length === 1 ? defaults[0] : (own ?? usual[0] ?? english[0] ?? local[0])) ?? null;
  if (queued > LONGEST_QUEUE) {
    synthesis.cancel();
    queued = 0;
  }
  queued += 1;
  utterance.onend = utterance.onerror = () => (queued = Math.max(0, queued - 1));
  synthesis.speak(utterance);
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
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  tone.frequency.setValueAtTime(880, audio.currentTime + 0.12);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}
