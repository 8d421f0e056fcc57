import { streamedJob } from "./lines.js";

/** @import { Draft, Recipe } from "./types.js" */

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
