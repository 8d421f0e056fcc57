/** Handing text and files to the user. */

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { toast } from "./messages.js";

/**
 * Copies text or, where the browser forbids that (plain HTTP on a network), shows it selected.
 * @param {string} text
 * @param {string} what such as "Link"
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    const field = el("textarea", { readonly: true, rows: 5, cols: 50, "aria-label": what }, text);
    openDialog(`${what} to copy`, field);
    field.focus();
    field.select();
  }
}

/**
 * A name that every system takes.
 * @param {string} title
 * @param {string} untitled what to call it if the title gives nothing
 * @param {string} extension
 */
export function fileName(title, untitled, extension) {
  return `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || untitled}.${extension}`;
}

/**
 * @param {string} filename
 * @param {Blob | string} content
 */
export function download(filename, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  el("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
