/** The latest traces that were opened, so that any server can be given them again. */

import { Shelf } from "./shelf.js";

const MOST_TRACES = 20;
const MOST_BYTES = 300 * 2 ** 20;

/** @type {Shelf<{file: Blob, kept: number}>} by the trace's id */
const shelf = new Shelf("traces", 1);

/**
 * The oldest make room first, so that they cannot be why the browser has none.
 * @param {string} id
 * @param {Blob} file
 */
export async function keepTrace(id, file) {
  const others = (await shelf.list()).entries.filter(([key]) => key !== id);
  others.sort(([, one], [, other]) => other.kept - one.kept);
  let total = file.size;
  for (const [index, [key, older]] of others.entries()) {
    total += older.file.size;
    if (index + 1 >= MOST_TRACES || total > MOST_BYTES) await shelf.remove(key);
  }
  await shelf.put(id, { file, kept: Date.now() });
}

/** @param {string} id */
export async function keptTrace(id) {
  return (await shelf.get(id).catch(() => undefined))?.file;
}
