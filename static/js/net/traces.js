/** Moves traces between this browser's storage and the server's, either of which may lack one. */

import { keepTrace, keptTrace } from "../storage/traces.js";
import { bytes } from "../ui/format.js";
import { ServerError, TRACE_MISSING } from "./errors.js";
import { request, send } from "./http.js";

/** @import { SearchName, ServedTrace } from "./types.js" */

/** @type {Map<string, Promise<string>>} by id, since several lanes may miss one trace at once */
const returning = new Map();

/**
 * A browser that is cut off in mid-upload would not hear the server's reason.
 * @param {Blob} file
 */
export async function checkSize({ size }) {
  const { limit } = await request("traces/limit");
  if (size <= limit) return;
  throw new ServerError({
    message: `This server takes traces of up to ${bytes(limit)}. The first part of a trace opens too.`,
  });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>} its id
 */
export async function upload(file) {
  return (await request("traces", { method: "POST", body: file })).id;
}

/**
 * Makes a request about a search. If the server lacks its trace, it is given it, and asked again.
 * @template T
 * @param {SearchName} search
 * @param {(search: SearchName) => Promise<T>} attempt
 */
export async function withTrace(search, attempt) {
  try {
    return await attempt(search);
  } catch (error) {
    const { trace } = search;
    if (!trace || !(error instanceof ServerError) || error.code !== TRACE_MISSING) throw error;
    const arriving = returning.get(trace.id) ?? uploadAgain(trace.id, trace.file);
    returning.set(trace.id, arriving);
    // A trace that came through a pipe comes back under another id.
    const id = await arriving.finally(() => returning.delete(trace.id));
    return attempt({ ...search, trace: { ...trace, id } });
  }
}

/**
 * @param {string} id
 * @param {string} name
 */
async function uploadAgain(id, name) {
  const file = await keptTrace(id);
  if (!file) {
    const message = `Neither this browser nor the server has the trace ${name}.`;
    throw new ServerError({ message, code: TRACE_MISSING });
  }
  await checkSize(file);
  return upload(file);
}

/** @returns {Promise<ServedTrace | null>} the one that `sokoscope serve --trace` was given */
export async function servedTrace() {
  return (await request("traces/served")).served;
}

/**
 * Copies the server's own trace into this browser, if it is that one and it has ended.
 * @param {string} id
 */
export async function keepServed(id) {
  if (await keptTrace(id)) return;
  const response = await send(`traces/served/${id}`, {});
  if (response.status === 200) await keepTrace(id, await response.blob());
}
