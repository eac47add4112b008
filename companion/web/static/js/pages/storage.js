// Where the games are kept, how much room they take, and one file to back them up or move them.

import { attempt, get, send } from "../api.js";
import { h } from "../dom.js";
import { button, card, fileButton, link, note } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { set } from "../store.js";
import { _, language, ngettext } from "../words.js";

const KEEPING = [
  [_("Drop those older than a year"), _("Drop the pictures that are older than a year?"), 365],
  [_("Drop those older than a month"), _("Drop the pictures that are older than a month?"), 31],
  [_("Drop them all"), _("Drop all the pictures?"), 0],
];

const kept = { folder: "", games: 0, picture_bytes: 0, bytes: 0, added: "", opening: false };

const SIZES = new Intl.NumberFormat(language, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });
const megabytes = (bytes) => SIZES.format(bytes / 1e6);

async function update(request) {
  const { folder, games, picture_bytes, bytes, added = "" } = (await request) ?? kept;
  set(kept, { folder, games, picture_bytes, bytes, added, opening: false });
}

function restore(file) {
  set(kept, { added: "", opening: true });
  update(send("storage/restore", file));
}

const drop = ([label, question, keep_days]) =>
  button(label, () =>
    confirm(question, _("Every game, move and score is kept."), _("Drop them"), () =>
      update(send("storage/drop-pictures", { keep_days })),
    ),
  );

export default {
  title: () => _("Backup and space"),
  back: () => "history",
  enter: () => update(attempt(get("storage"))),

  draw: () =>
    h(
      "div.page.narrow",
      {},
      h("h1", {}, _("Backup and space")),
      card(
        _("One file"),
        h("p.soft", {}, _("It holds every game and all taught pieces. Opening one adds to what is here.")),
        h(
          "div.row",
          {},
          link(_("Save a backup"), "/api/storage/backup", { icon: "save", kind: "primary", download: true }),
          fileButton(kept.opening ? _("Opening…") : _("Open a backup"), restore, { icon: "open", accept: ".zip" }),
        ),
        h("div.if-any", { role: "status" }, kept.added && note(kept.added, "check", "good")),
      ),
      card(
        _("Space"),
        h(
          "p",
          {},
          ngettext(
            "{count} game in {size}. Pictures: {pictures}.",
            "{count} games in {size}. Pictures: {pictures}.",
            kept.games,
            { size: megabytes(kept.bytes), pictures: megabytes(kept.picture_bytes) },
          ),
        ),
        h("small.link", {}, kept.folder),
        h("h3", {}, _("Drop pictures, and keep the games")),
        h("div.row", {}, KEEPING.map(drop)),
      ),
    ),
};
