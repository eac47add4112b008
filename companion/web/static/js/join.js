// The first page after the code is scanned: hands in the link's secret, and leaves it out of the address bar.

import { post } from "./api.js";
import { keep } from "./store.js";

async function join() {
  try {
    const { host } = await post("join", { secret: location.hash.slice(1) });
    if (host && new URLSearchParams(location.search).has("camera")) keep("own camera", "user");
    location.replace(host ? "/" : "/#/phone");
  } catch (error) {
    document.querySelector("[role=status]").textContent = error.message;
  }
}

addEventListener("hashchange", join); // a new code, opened in the same tab
join();
