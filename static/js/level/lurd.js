/** Moves as LURD in true case, where capitals are pushes. */

import { plural } from "../ui/format.js";

/** @param {string} lurd */
export function pushesIn(lurd) {
  return lurd.replace(/[lurd]/g, "").length;
}

/** @param {string} lurd */
export function moveCounts(lurd) {
  return `${plural(pushesIn(lurd), "push")}, ${plural(lurd.length, "move")}`;
}
