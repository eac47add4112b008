// Keeps the screen on. A browser drops the lock whenever the page is hidden, so it is asked for again each time.

let wanted = false;
let lock = null; // a promise of the lock, from the moment it is asked for

export function stayAwake(on) {
  if (on === wanted) return;
  wanted = on;
  refresh();
}

function refresh() {
  lock?.then((held) => held?.release());
  // It is refused on low battery and missing without HTTPS; the screen then sleeps as it always does.
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
}

document.addEventListener("visibilitychange", refresh);
