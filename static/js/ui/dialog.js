import { iconButton } from "./button.js";
import { el, uniqueId } from "./dom.js";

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
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
