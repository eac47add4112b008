// The one modal dialog. Its content is a function, so that it stays as fresh as the page behind it.

import { h, patch } from "../dom.js";
import { redraw, set, store } from "../store.js";
import { tellAgainFrom } from "../voice.js";
import { button, note } from "./controls.js";
import { _ } from "../words.js";

const element = document.getElementById("dialog");
let shown = null;

export function openDialog(title, content) {
  shown = { title, content };
  set(store, { notice: "" });
}

export function closeDialog() {
  shown = null;
  redraw();
}

export const dialogIsOpen = () => shown !== null;

/** `onyes` runs once the dialog has closed. */
export function confirm(question, detail, yes, onyes) {
  const agree = () => {
    closeDialog();
    onyes();
  };
  openDialog(question, () => [
    h("p", {}, detail),
    h("div.row", {}, button(yes, agree, { kind: "primary" }), button(_("Cancel"), closeDialog)),
  ]);
}

export function drawDialog() {
  if (!shown) {
    element.close();
    tellAgainFrom(element);
    return patch(element);
  }
  const changed = element.firstChild?.key !== shown.title;
  patch(
    element,
    h(
      "div.stack",
      { key: shown.title },
      h(
        "div.dialog-head",
        {},
        h("h2", { id: "dialog-title", tabindex: -1 }, shown.title),
        button(_("Close"), closeDialog, { icon: "close", iconOnly: true, kind: "quiet" }),
      ),
      h("div.if-any", { role: "alert" }, store.notice && note(store.notice)),
      shown.content(),
    ),
    h("div.announcer.unseen", { key: "announcer", "data-own": true, role: "log", "aria-live": "polite" }),
  );
  if (!element.open) element.showModal();
  if (changed) (element.querySelector("[data-first]") ?? element.querySelector("h2")).focus();
}

// `close` comes a moment after Escape, and a redraw in between would open the dialog again.
element.addEventListener("cancel", closeDialog);
element.addEventListener("close", () => element.open || closeDialog());
element.addEventListener("click", ({ target }) => target === element && closeDialog());
