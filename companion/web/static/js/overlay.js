// Keeps the overlay up to date: it waits for an event, and then fetches the page again. It only ever reads.

export {};

const RETRY_MS = 1000;

/** @param {string} address */
async function read(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(`${address}: ${answer.status}`);
  return answer.text();
}

async function refresh() {
  const fresh = new DOMParser().parseFromString(await read("/overlay"), "text/html").querySelector("main");
  const shown = document.querySelector("main");
  if (fresh && !fresh.isEqualNode(shown)) shown?.replaceWith(fresh);
}

for (let missed = false; ; ) {
  try {
    if (!missed) await read(`/api/events?after=${document.querySelector("main")?.dataset.seen}`);
    await refresh();
    missed = false;
  } catch {
    missed = true; // the companion is restarting, and its events will count from 1 again
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
