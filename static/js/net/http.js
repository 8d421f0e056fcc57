import { OfflineError, ServerError } from "./errors.js";

/** @import { Collection, CollectionSummary, Jobs } from "./types.js" */

/**
 * Run a job in one of the server's workers. Aborting the signal drops it there too.
 * @template {keyof Jobs} Name
 * @param {Name} name
 * @param {Blob | string | object} body a file or text goes as it is, anything else as JSON
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Jobs[Name]>}
 */
export function job(name, body, { signal } = {}) {
  const content = body instanceof Blob || typeof body === "string" ? body : JSON.stringify(body);
  return request(`/internal/jobs/${name}`, { method: "POST", body: content, signal });
}

/** @returns {Promise<CollectionSummary[]>} the server's collections, the bundled ladder first */
export function listCollections() {
  return request("/internal/collections");
}

/**
 * @param {string} id
 * @returns {Promise<Collection>}
 */
export function getCollection(id) {
  return request(`/internal/collections/${encodeURIComponent(id)}`);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  const response = await fetch(path, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  options.signal?.throwIfAborted();
  if (!response) throw new OfflineError();
  if (response.ok && reply) return reply;
  throw new ServerError(reply?.error ?? { message: `The server answered ${response.status}.` });
}
