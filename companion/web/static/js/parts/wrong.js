// That's wrong: first the mistake is mended, and then it can be saved as a file. Nothing is sent anywhere.

import { send } from "../api.js";
import { h } from "../dom.js";
import { choose, go, set, store } from "../store.js";
import { tap } from "../taps.js";
import { button, count, link, note, stepper, toggle } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const mending = { id: "", game: null, hasPictures: false };
const work = { busy: false };
const BUSY = "Blanking the pictures…";

/** Each preview is followed again from its pictures, which takes a few seconds. */
async function preview(path, body) {
  set(work, { busy: true });
  try {
    return await send(path, body);
  } finally {
    set(work, { busy: false });
  }
}

export const wrongButton = (onclick) => button("That's wrong", onclick, { icon: "warning" });

/** About the last moves of the game that `view` shows, or about its past `move`. */
export async function objectTo(view, move) {
  const which = view.id === store.state.view?.id ? { key: store.state.key } : { id: view.id };
  const answer = await send("objections", { ...which, move });
  if (!answer) return;
  set(mending, { id: answer.id, game: view.id, hasPictures: answer.has_pictures });
  if (move) return;
  const then = (action) => () => {
    closeDialog();
    choose("room", false);
    action();
  };
  openDialog("What is wrong?", () => [
    view.last && h("p.soft", {}, `I said: ${view.last}`),
    button(
      "That move didn't happen",
      then(() => tap("undo")),
      { icon: "undo", off: !view.can_undo },
    ),
    button(
      "It was another move",
      then(() => go("review/0")),
      { icon: "pencil", off: !view.move_count },
    ),
    button(
      "A piece or a score is wrong, or a move is missing",
      then(() => {}),
      { icon: "hand" },
    ),
  ]);
}

export function mendingCall(view) {
  if (!mending.id || mending.game !== view?.id) return null;
  const stop = () => set(mending, { id: "" });
  const finish = async () => {
    const report = mending.hasPictures && (await preview(`objections/${mending.id}/report`));
    if (report) offer(report);
    if (report || !mending.hasPictures) stop();
  };
  return h(
    "div.call.question",
    {},
    icon("pencil"),
    h(
      "p",
      {},
      location.hash.startsWith("#/review")
        ? "Put the move right, with the buttons below."
        : `Put it right. ${store.games[view.game].page.howToCorrect} To change a score, tap it.`,
    ),
    h(
      "div.row",
      {},
      button(work.busy ? BUSY : "It's right now", finish, { icon: "check", kind: "primary", off: work.busy }),
      button("Never mind", stop),
    ),
  );
}

/** About a quick answer. `onmended` is given the facts as the family has them. */
export function disputeAnswer({ id, facts }, onmended) {
  const draft = { values: facts.map(({ value }) => value) };
  const editor = ({ label }, index) => {
    const change = (value) => set(draft, { values: draft.values.map((old, at) => (at === index ? value : old)) });
    return (typeof draft.values[index] === "boolean" ? toggle : stepper)(label, draft.values[index], change);
  };
  const finish = async () => {
    const report = await preview(`answers/${id}/report`, draft);
    if (!report) return;
    onmended(report.true);
    offer(report);
  };
  openDialog("What is true?", () => [
    facts.map(editor),
    button(work.busy ? BUSY : "That is how it is", finish, { kind: "primary", off: work.busy }),
  ]);
}

export const factWords = (facts) =>
  facts
    .filter(({ value }) => value !== 0)
    .map(({ label, value }) => `${label}: ${value === true ? "yes" : value === false ? "no" : value}`)
    .join(". ") || "nothing";

const account = (told) =>
  Array.isArray(told)
    ? factWords(told)
    : `the pieces on the table, the scores ${told.scores.join(", ")}${told.turn === null ? "" : `, and player ${told.turn + 1} to play`}`;

function offer(first) {
  const shown = { report: first, step: 0, spots: [] }; // `step` and `spots` are what the family has asked for
  const show = async (step, spots) => {
    const report = !work.busy && (await preview(`reports/${shown.report.id}/show`, { step, spots }));
    if (report) set(shown, { report, step, spots });
  };
  openDialog("Thank you. Save the mistake?", () => [
    h("p", {}, "Attached to a bug report, this file helps to mend it for everyone. It holds just this:"),
    pictures(shown, show),
    h(
      "ul.list",
      {},
      contents(shown.report).map((words) => h("li", {}, words)),
    ),
    note("No names and no private hands. The companion sends it nowhere.", "lock", "good"),
    h(
      "div.row",
      {},
      work.busy
        ? button("Save the file", null, { icon: "save", kind: "primary", off: true })
        : link("Save the file", `/api/reports/${shown.report.id}`, { icon: "save", kind: "primary", download: true }),
      button("No, thanks", closeDialog),
    ),
  ]);
}

function pictures({ report, step, spots }, show) {
  const picture = (_, index) => {
    const share = (part, whole) => Math.min(1, Math.max(0, part / whole));
    const onclick = ({ offsetX, offsetY, target }) => {
      const spot = { picture: index, x: share(offsetX, target.clientWidth), y: share(offsetY, target.clientHeight) };
      if (!report.whole) show(step, [...spots, spot]);
    };
    const src = `/api/reports/${report.id}/picture/${index}`;
    return h("li", {}, h("img", { src, alt: `Picture ${index + 1}`, onclick }));
  };
  const widened = step > 0 || spots.length > 0;
  const state = !report.whole
    ? "What lies away from the pieces is blanked. If a piece is missing, tap where it lies."
    : step > 0
      ? "Nothing is blanked."
      : "Nothing is blanked, since the mistake shows only in the whole picture.";
  return [
    h("ul.report-pictures", {}, Array.from({ length: report.pictures }, picture)),
    h("p", { role: "status" }, work.busy ? BUSY : state),
    h(
      "div.row",
      {},
      button("Show more", () => show(report.step + 1, spots), { icon: "plus", off: work.busy || report.whole }),
      button("Just the pieces", () => show(0, []), { icon: "minus", off: work.busy || !widened }),
    ),
  ];
}

const contents = (report) =>
  [
    `${count(report.pictures, "picture")}, exactly as shown here.`,
    report.taught > 0 && `The ${count(report.taught, "piece")} that you taught me.`,
    report.moves !== null && `The house rules, and the ${count(report.moves, "move")} before.`,
    `What I read: ${account(report.read)}.`,
    `What you said: ${account(report.true)}.`,
  ].filter(Boolean);
