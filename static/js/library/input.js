/** Files and text that the user drops or pastes. The server does all the reading. */

import { job } from "../net/http.js";
import { bytes, sentence } from "../ui/format.js";

/** @import { Collection } from "../net/types.js" */
/** @typedef {File | string} Input */
/** @typedef {{file: Blob, filename: string, collection: Collection}} Opened */

/** The server's limit. A browser that is cut off in mid-upload would not hear its reason. */
const MAX_FILE_BYTES = 10 * 2 ** 20;

/**
 * Listens on the whole page, whenever `owner` is its topmost part: the body, or an open dialog.
 * @param {HTMLElement} owner has the class `dropping` while something is dragged over it
 * @param {(inputs: Input[]) => unknown} accept
 * @param {AbortSignal} [signal]
 */
export function listenForInput(owner, accept, signal) {
  /** @type {(event: Event, data: DataTransfer | null) => boolean} */
  const isOurs = ({ target }, data) => {
    const topmost = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (!data || topmost !== owner) return false;
    const typing =
      target instanceof HTMLElement &&
      (target.isContentEditable ||
        target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])"));
    return data.types.includes("Files") || (!typing && data.types.includes("text/plain"));
  };
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    owner.classList.remove("dropping");
    if (!data || !isOurs(event, data)) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    // Word processors put a picture of the copied text beside it.
    const files = [...data.files].filter((file) => !text || !file.type.startsWith("image/"));
    if (files.length > 0 || text.trim()) accept(files.length > 0 ? files : [text]);
  };
  /** @param {DragEvent} event */
  const hover = (event) => {
    if (owner.classList.toggle("dropping", isOurs(event, event.dataTransfer))) {
      event.preventDefault();
    }
  };
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  document.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  document.addEventListener("dragover", hover, { signal });
  document.addEventListener("dragleave", () => owner.classList.remove("dropping"), { signal });
}

/**
 * Whether text with no board in it is LURD or a push list.
 * @param {string} text
 */
export function looksLikeMoves(text) {
  if (/#.*#|\d#/.test(text)) return false;
  return (
    /box at row|^\s*(LURD|solution)\s*:/im.test(text) ||
    (/[lurd]/i.test(text) && !/[^lurd\d()\s`>*]/i.test(text))
  );
}

/**
 * The level, if the collection has just one and its rows could be made out.
 * @param {Collection} collection
 * @returns {import("./library.js").Choice | null}
 */
export function onlyLevel({ levels, title: fallback }) {
  const [{ rows, title, solutions }] = levels;
  if (levels.length > 1 || rows.length === 0) return null;
  return { rows, title: /^\d*$/.test(title) ? fallback : title, solution: solutions[0] };
}

/** @param {Collection} collection of one level */
export function remarksOn({ warnings, levels }) {
  return [...warnings, ...levels[0].warnings];
}

/**
 * One refused file does not cost the others.
 * @param {Input[]} inputs
 */
export async function readAll(inputs) {
  /** @type {Opened[]} */
  const opened = [];
  /** @type {string[]} */
  const problems = [];
  for (const input of inputs) {
    try {
      opened.push(await read(input));
    } catch (error) {
      const what = typeof input === "string" ? "The pasted text" : input.name;
      problems.push(`${what} was not opened. ${sentence(/** @type {Error} */ (error).message)}`);
    }
  }
  return { opened, problems };
}

/**
 * @param {Input} input
 * @returns {Promise<Opened>}
 */
async function read(input) {
  const pasted = typeof input === "string";
  const given = pasted ? new File([levelInLink(input) ?? input], "Pasted levels.txt") : input;
  if (given.size > MAX_FILE_BYTES) {
    throw new Error(`it is larger than the limit of ${bytes(MAX_FILE_BYTES)}`);
  }
  // A copy, since a File stops being readable once it changes on disk.
  const content = await given.arrayBuffer().catch(() => {
    throw new Error("the browser cannot read it; if it is a folder, open the files in it");
  });
  const file = new Blob([content]);
  const collection = await job("read", file);
  if (pasted && collection.levels.length === 1) collection.title ||= "Pasted level";
  collection.title ||= given.name.replace(/(?<=.)\.[^.]*$/, "");
  return { file, filename: given.name, collection };
}

/** @param {string} text */
function levelInLink(text) {
  const query = text.trim().match(/^https?:\/\/[^\s?#]+[?#](\S+)$/)?.[1];
  const parameters = new URLSearchParams(query);
  const [level, title] = [parameters.get("level"), parameters.get("title")];
  return level && title ? `${level}\nTitle: ${title}\n` : level;
}
