// Keeps the screen on. A browser drops the lock whenever the page is hidden, and Safari gives one only after a tap.

let wanted = false;
let lock = null; // a promise of the lock, from the moment it is asked for until it is refused or lost

export function stayAwake(on) {
  if (on === wanted) return;
  wanted = on;
  refresh();
}

function refresh() {
  lock?.then((held) => held?.release());
  // It is missing in older browsers; the screen then sleeps as it always does, and the page catches up when it wakes.
  const asked = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  const lost = () => lock === asked && (lock = null);
  asked?.then((held) => (held ? (held.onrelease = lost) : lost()));
  lock = asked;
}

document.addEventListener("visibilitychange", refresh);
document.addEventListener("click", () => lock || refresh());
