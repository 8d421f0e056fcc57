/** Links to a level on any page. */

import { ROOT } from "../net/root.js";
import { readLink, writeLink } from "./search.js";

/** @typedef {{rows: string[], title?: string}} Titled */

/**
 * @param {string} path
 * @param {Titled} level
 */
export function levelLink(path, { rows, title }) {
  return rows.length > 0 ? writeLink({ rows, title }, undefined, path) : ROOT + path;
}

/** The level in the address. It has no rows if there is none, or none that can be read. */
export function linkedLevel() {
  const { moment, unreadable } = readLink(location);
  return { rows: moment.rows, title: moment.title, unreadable };
}
