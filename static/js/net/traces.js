/** A server forgets its traces when it stops, or to make room. A page can give it one again. */

import { ServerError, TRACE_MISSING } from "./errors.js";

/** @import { SearchName, TraceName } from "./types.js" */

/** @type {((trace: TraceName) => Promise<string>) | null} */
let restore = null;
/** @type {Map<string, Promise<string>>} by id, since several lanes may miss one trace at once */
const returning = new Map();

/** @param {(trace: TraceName) => Promise<string>} upload gives the id that the trace now has */
export function restoreTracesWith(upload) {
  restore = upload;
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
    const missing = error instanceof ServerError && error.code === TRACE_MISSING;
    if (!trace || !missing || !restore) throw error;
    const arriving = returning.get(trace.id) ?? restore(trace);
    returning.set(trace.id, arriving);
    // A trace that came through a pipe comes back under another id.
    const id = await arriving.finally(() => returning.delete(trace.id));
    return attempt({ ...search, trace: { ...trace, id } });
  }
}
