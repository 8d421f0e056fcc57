import { streamedJob } from "./lines.js";

/**
 * The flags of `sokoscope generate`.
 * @typedef {object} Recipe
 * @property {number} width
 * @property {number} height
 * @property {number} boxes
 * @property {number} empty
 * @property {string} difficulty
 * @property {number} count
 * @property {number} seed
 */

/**
 * The best level so far for one place in the series.
 * @typedef {object} Draft
 * @property {number} level its place, from 1
 * @property {string} title
 * @property {string[]} rows
 * @property {string} lurd
 * @property {number} pushes
 * @property {boolean} optimal
 * @property {number} difficulty
 * @property {string} difficulty_label
 * @property {number} rooms how many have been searched for it
 * @property {number} progress from 0 to 1
 * @property {boolean} final
 */

/**
 * Resolves when every level is final. Aborting the signal stops the work in the server.
 * @param {Recipe} recipe
 * @param {(draft: Draft) => void} onDraft
 * @param {AbortSignal} signal
 */
export async function generate(recipe, onDraft, signal) {
  for await (const { draft } of streamedJob("generate", recipe, signal)) {
    if (draft) onDraft(draft);
  }
}
