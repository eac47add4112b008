// Where the games are kept, how much room they take, and one file to back them up or move them.

import { attempt, get, send } from "../api.js";
import { h } from "../dom.js";
import { button, card, count, fileButton, link, note } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { set } from "../store.js";

const KEEPING = [
  ["Older than a year", 365],
  ["Older than a month", 31],
  ["All of them", 0],
];

const kept = { folder: "", games: 0, picture_bytes: 0, bytes: 0, added: "", opening: false };

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

async function update(request) {
  const { folder, games, picture_bytes, bytes, added = "" } = (await request) ?? kept;
  set(kept, { folder, games, picture_bytes, bytes, added, opening: false });
}

function restore(file) {
  set(kept, { added: "", opening: true });
  update(send("storage/restore", file));
}

const drop = ([label, keep_days]) =>
  button(label, () =>
    confirm(`Drop pictures: ${label.toLowerCase()}?`, "Every game, move and score is kept.", "Drop them", () =>
      update(send("storage/drop-pictures", { keep_days })),
    ),
  );

export default {
  title: () => "Backup and space",
  back: () => "history",
  enter: () => update(attempt(get("storage"))),

  draw: () =>
    h(
      "div.page.narrow",
      {},
      h("h1", {}, "Backup and space"),
      card(
        "One file",
        h("p.soft", {}, "It holds every game and all taught pieces. Opening one adds to what is here."),
        h(
          "div.row",
          {},
          link("Save a backup", "/api/storage/backup", { icon: "save", kind: "primary", download: true }),
          fileButton(kept.opening ? "Opening…" : "Open a backup", restore, { icon: "open", accept: ".zip" }),
        ),
        h("div.if-any", { role: "status" }, kept.added && note(kept.added, "check", "good")),
      ),
      card(
        "Space",
        h(
          "p",
          {},
          `${count(kept.games, "game")} in ${megabytes(kept.bytes)}. Pictures: ${megabytes(kept.picture_bytes)}.`,
        ),
        h("small.link", {}, kept.folder),
        h("h3", {}, "Drop pictures, and keep the games"),
        h("div.row", {}, KEEPING.map(drop)),
      ),
    ),
};
