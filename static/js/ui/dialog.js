import { iconButton } from "./button.js";
import { el, find, uniqueId } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  const id = uniqueId();
  const close = iconButton("close", "Close", () => dialog.close(), { class: "quiet" });
  const heading = el("div", { class: "dialog-heading" }, el("h2", { id }, title), close);
  const attributes = { "aria-labelledby": id, closedby: "any" };
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", attributes, heading, ...content);
  // A modal dialog covers the page and makes it inert, so the topmost one holds the messages.
  const messages = [find("#messages"), find("#announcer")];
  dialog.addEventListener("close", () => {
    const topmost = [...document.querySelectorAll("dialog[open]")].at(-1);
    (topmost ?? document.body).append(...messages);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  dialog.append(...messages);
  return dialog;
}
