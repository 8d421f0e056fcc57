/** "My levels", the personal collection. */

import { newKey, Shelf } from "./shelf.js";

/** @typedef {{rows: string[], title: string, solutions: string[]}} SavedLevel */

/** @type {Shelf<SavedLevel>} */
export const myLevels = new Shelf("my-levels", 1);

/**
 * Saves a level, valid or not. One with the same rows and title only gains the solution.
 * @param {{rows: string[], title: string, solution?: string}} level solution is plain LURD
 * @returns {Promise<string>} its key in `myLevels`; rejects with a StorageError
 */
export async function addLevel({ rows, title, solution }) {
  const { entries } = await myLevels.list();
  const [key] = entries.find(
    ([, saved]) => saved.title === title && saved.rows.join("\n") === rows.join("\n"),
  ) ?? [newKey()];
  await myLevels.update(key, (old) => {
    const solutions = [...new Set([...(old?.solutions ?? []), ...(solution ? [solution] : [])])];
    return { rows, title, solutions };
  });
  return key;
}
