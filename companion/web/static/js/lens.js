// A phone or a tablet as the table's camera: sends its frames by POST, which works under a self-signed certificate.

import { pause, post, timeout } from "./api.js";
import { h } from "./dom.js";
import { keep, set, setting, store } from "./store.js";
import { _ } from "./words.js";

const FRAME_MS = 125; // eight a second: enough to see a hand come and go
const LONG_SIDE = 1600; // pixels; enough for six plants, and light on the Wi-Fi
const JPEG_QUALITY = 0.85;
const SEND_TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const NOT_WATCHED = _("The table screen is showing a photo or the demo just now.");
const FAULTS = {
  NotAllowedError: _("This device did not let us use its camera. Allow it in the browser's settings, and try again."),
  NotFoundError: _("No camera was found on this device."),
  NotReadableError: _("Another app is using the camera. Close it, and try again."),
};

// With `own`, this device is the table screen too, and films whichever page it shows.
export const lens = { on: false, own: false, sending: false, trouble: "" };

const canvas = h("canvas");
let viewfinder = null;
let battery = null;
let spell = 0; // counts starts and stops, so that the loop of an earlier start knows to end

/** `facing` is "user" for the camera beside the screen, or "environment". */
export function useOwnCamera(facing) {
  keep("own camera", facing);
  startLens(document.getElementById("own-camera"), true);
}

export function resumeOwnCamera() {
  if (store.state.host && setting("own camera", "")) useOwnCamera(setting("own camera", ""));
}

export async function startLens(video, own = false) {
  const mine = ++spell;
  release(viewfinder?.srcObject);
  viewfinder = Object.assign(video, { muted: true });
  set(lens, { on: true, own, sending: false, trouble: "" });
  try {
    battery = await navigator.getBattery?.().catch(() => null);
    await openCamera(mine);
    await post("phone/camera", { on: true });
  } catch (error) {
    return mine === spell && halt(FAULTS[error.name] ?? error.message);
  }
  while (mine === spell) {
    const began = performance.now();
    await step(mine);
    await pause(FRAME_MS - (performance.now() - began));
  }
}

export function stopLens() {
  if (!lens.on) return;
  halt("");
  post("phone/camera", { on: false }).catch(() => {}); // unheard, the table screen reports a stalled phone
}

function halt(trouble) {
  spell += 1;
  keep("own camera", null);
  release(viewfinder.srcObject);
  viewfinder.srcObject = null;
  set(lens, { on: false, sending: false, trouble });
}

const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

async function openCamera(mine) {
  release(viewfinder.srcObject);
  const facingMode = lens.own ? setting("own camera", "user") : "environment";
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode, ...SIZE } });
  if (mine !== spell) return release(stream);
  viewfinder.srcObject = stream;
  await viewfinder.play();
}

async function step(mine) {
  if (document.hidden) return;
  try {
    // A screen lock ends or mutes the track, and on iOS it stays black until the camera is asked for again.
    const [track] = viewfinder.srcObject.getVideoTracks();
    if (track.readyState === "ended" || track.muted) {
      await pause(RETRY_MS);
      if (track.readyState === "ended" || track.muted) await openCamera(mine);
    }
    if (viewfinder.paused) await viewfinder.play();
    const frame = await snapshot();
    if (!frame || mine !== spell) return;
    const charge = battery && !battery.charging ? `?battery=${Math.round(battery.level * 100)}` : "";
    const { watched } = await post(`phone/frame${charge}`, frame, { signal: timeout(SEND_TIMEOUT_MS) });
    const trouble = watched || lens.own ? "" : NOT_WATCHED;
    if (mine !== spell) return;
    if (lens.sending !== watched || lens.trouble !== trouble) set(lens, { sending: watched, trouble });
    if (document.hidden) sayAsleep(); // this frame may have overtaken the first word of it
  } catch (error) {
    if (mine !== spell) return;
    if (error.code === "replaced") return halt(lens.own ? "" : error.message);
    set(lens, { sending: false, trouble: FAULTS[error.name] ?? error.message });
    await pause(RETRY_MS);
  }
}

function snapshot() {
  const { videoWidth: width, videoHeight: height } = viewfinder;
  if (!width) return null;
  const scale = Math.min(1, LONG_SIDE / Math.max(width, height));
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  canvas.getContext("2d").drawImage(viewfinder, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

// A beacon still leaves a page that is being frozen, so the table screen can say at once what happened.
const sayAsleep = () => navigator.sendBeacon("/api/phone/asleep");

document.addEventListener("visibilitychange", () => lens.on && document.hidden && sayAsleep());
