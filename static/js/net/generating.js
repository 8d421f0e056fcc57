import { OfflineError, ServerError } from "./errors.js";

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
  const request = { method: "POST", body: JSON.stringify(recipe), signal };
  const response = await fetch("/internal/jobs/generate", request).catch(() => null);
  for await (const line of response?.body ? lines(response.body) : []) {
    signal.throwIfAborted();
    const { draft, error, done } = JSON.parse(line);
    if (error) throw new ServerError(error);
    if (done) return;
    onDraft(draft);
  }
  signal.throwIfAborted();
  throw new OfflineError();
}

/**
 * A broken connection just ends them, without its unfinished line.
 * @param {ReadableStream<BufferSource>} body
 */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    const chunk = await reader.read().catch(() => null);
    if (!chunk) return;
    const whole = (rest + (chunk.value ?? "\n")).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.filter(Boolean);
    if (chunk.done) return;
  }
}
