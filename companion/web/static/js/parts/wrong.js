// That's wrong: first the mistake is mended, and then it can be saved as a file. Nothing is sent anywhere.

import { send } from "../api.js";
import { h } from "../dom.js";
import { choose, go, set, store } from "../store.js";
import { tap } from "../taps.js";
import { button, count, link, note, stepper, toggle } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const mending = { id: "", game: null, hasPictures: false };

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
    const report = mending.hasPictures && (await send(`objections/${mending.id}/report`));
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
    h("div.row", {}, button("It's right now", finish, { icon: "check", kind: "primary" }), button("Never mind", stop)),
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
    const report = await send(`answers/${id}/report`, draft);
    if (!report) return;
    onmended(report.true);
    offer(report);
  };
  openDialog("What is true?", () => [facts.map(editor), button("That is how it is", finish, { kind: "primary" })]);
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

function offer(report) {
  const picture = (_, index) =>
    h("li", {}, h("img", { src: `/api/reports/${report.id}/picture/${index}`, alt: `Picture ${index + 1}` }));
  const contents = [
    `${count(report.pictures, "picture")}, shown here. Look for anything in them that you would not share.`,
    report.taught > 0 && `The ${count(report.taught, "piece")} that you taught me.`,
    report.moves !== null && `The house rules, and the ${count(report.moves, "move")} before.`,
    `What I read: ${account(report.read)}.`,
    `What you said: ${account(report.true)}.`,
  ];
  openDialog("Thank you. Save the mistake?", () => [
    h("p", {}, "Attached to a bug report, this file helps to mend it for everyone. It holds just this:"),
    h("ul.report-pictures", {}, Array.from({ length: report.pictures }, picture)),
    h(
      "ul.list",
      {},
      contents.filter(Boolean).map((words) => h("li", {}, words)),
    ),
    note("No names and no private hands. The companion sends it nowhere.", "lock", "good"),
    h(
      "div.row",
      {},
      link("Save the file", `/api/reports/${report.id}`, { icon: "save", kind: "primary", download: true }),
      button("No, thanks", closeDialog),
    ),
  ]);
}
