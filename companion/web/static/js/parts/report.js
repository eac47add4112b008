// The last step of Fix: a mistake of the camera's can be saved as a file. Nothing is sent anywhere.

import { send } from "../api.js";
import { h } from "../dom.js";
import { set } from "../store.js";
import { _, list, ngettext, number, sentences } from "../words.js";
import { button, link, note } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @typedef {import("api").ReportPreview} Report */
/** @typedef {{picture: number, x: number, y: number}} Spot */

const work = { busy: false };
const busyWords = () => _("Blanking the pictures…");

/** Each preview is followed again from its pictures, which takes a few seconds.
 * @param {string} path @param {object} body @returns {Promise<Report | undefined>} */
async function preview(path, body) {
  set(work, { busy: true });
  try {
    return await send(path, body);
  } finally {
    set(work, { busy: false });
  }
}

/** The mend stands, whatever becomes of the report. */
export function offerReport(/** @type {string} */ path, body = {}) {
  const make = async () => {
    const report = await preview(path, body);
    if (report) showReport(report);
  };
  openDialog(_("That is put right"), () => [
    h(
      "p",
      {},
      _("Did I misread the table? A report of it, attached to a bug report, helps to mend that for everyone."),
    ),
    h(
      "div.row",
      {},
      button(_("Close, with no report"), closeDialog, { kind: "primary" }),
      button(work.busy ? busyWords() : _("Make a report"), make, { icon: "save", off: work.busy }),
    ),
  ]);
}

export function factWords(/** @type {import("api").Fact[]} */ facts) {
  const told = facts.filter(({ value }) => value !== 0);
  const lines = told.map(({ label: what, value }) => {
    if (typeof value === "number") return _("{what}: {count}.", { what, count: value });
    return value ? _("{what}: yes.", { what }) : _("{what}: no.", { what });
  });
  return sentences(...lines) || _("There is nothing.");
}

function account(/** @type {Report["read"]} */ told) {
  if (Array.isArray(told)) return factWords(told);
  const scores = _("The pieces on the table, and the scores {scores}.", { scores: list(told.scores.map(number)) });
  return sentences(scores, told.turn !== null && _("Player {number} is to play.", { number: told.turn + 1 }));
}

function showReport(/** @type {Report} */ first) {
  const shown = { report: first, step: 0, spots: /** @type {Spot[]} */ ([]) }; // as the family has asked for it
  /** @param {number} step @param {Spot[]} spots */
  const show = async (step, spots) => {
    const report = !work.busy && (await preview(`reports/${shown.report.id}/show`, { step, spots }));
    if (report) set(shown, { report, step, spots });
  };
  const look = { icon: "save", kind: "primary" };
  openDialog(_("Save this report?"), () => [
    h("p", {}, _("The file holds just this:")),
    pictures(shown, show),
    h(
      "ul.list",
      {},
      contents(shown.report).map((words) => words && h("li", {}, words)),
    ),
    note(_("No names and no private hands. The companion sends it nowhere."), "lock", "good"),
    h(
      "div.row",
      {},
      work.busy
        ? button(_("Save the file"), null, { ...look, off: true })
        : link(_("Save the file"), `/api/reports/${shown.report.id}`, { ...look, download: true }),
      button(_("Don't save it"), closeDialog),
    ),
  ]);
}

/** @param {{report: Report, step: number, spots: Spot[]}} shown @param {(step: number, spots: Spot[]) => void} show */
function pictures({ report, step, spots }, show) {
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => Math.min(1, Math.max(0, part / whole));
  const images = Array.from({ length: report.pictures }, (_image, picture) => {
    const onclick = (/** @type {MouseEvent & {target: Element}} */ { offsetX, offsetY, target }) => {
      const spot = { picture, x: share(offsetX, target.clientWidth), y: share(offsetY, target.clientHeight) };
      if (!report.whole) show(step, [...spots, spot]);
    };
    const alt = _("Picture {number}", { number: picture + 1 });
    return h("li", {}, h("img", { src: `/api/reports/${report.id}/picture/${picture}`, alt, onclick }));
  });
  const state = !report.whole
    ? _("What lies away from the pieces is blanked. If a piece is missing, tap where it lies.")
    : step > 0
      ? _("Nothing is blanked.")
      : _("Nothing is blanked, since the mistake shows only in the whole picture.");
  return [
    h("ul.report-pictures", {}, images),
    h("p", { role: "status" }, work.busy ? busyWords() : state),
    h(
      "div.row",
      {},
      button(_("Show more"), () => show(report.step + 1, spots), { icon: "plus", off: work.busy || report.whole }),
      button(_("Show just the pieces"), () => show(0, []), {
        icon: "minus",
        off: work.busy || !(step || spots.length),
      }),
    ),
  ];
}

const contents = (/** @type {Report} */ report) => [
  ngettext("{count} picture, exactly as shown here.", "{count} pictures, exactly as shown here.", report.pictures),
  report.taught > 0 &&
    ngettext("The {count} piece that you taught me.", "The {count} pieces that you taught me.", report.taught),
  report.moves !== null &&
    ngettext(
      "The house rules, and the {count} move before.",
      "The house rules, and the {count} moves before.",
      report.moves,
    ),
  sentences(_("What I read:"), account(report.read)),
  sentences(_("What you said:"), account(report.true)),
];
