/** The lessons, as server/lessons/ gives them. */

import { request } from "../net/http.js";
import { ROOT } from "../net/root.js";

/**
 * @typedef {{id: string, title: string, summary: string, steps: number, rows: string[],
 *   own: boolean, source: string}} Summary
 * @typedef {{id: string, fault: string}} Faulty
 * @typedef {{title: string, steps: Step[]}} Lesson
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text with its figures filled in, and `**` round what is bold
 * @property {import("../links/search.js").Moment} moment
 * @property {import("../net/types.js").Speed | null} play
 * @property {string} panel
 * @property {import("../session/state.js").Marks} marks
 * @property {boolean} pulls
 * @property {number | null} select a node to show in place of the search's
 * @property {"next" | "dead" | null} ask
 * @property {number | null} until the step at which `play` stops
 * @property {number} node the one on the board
 */

/** @returns {Promise<(Summary | Faulty)[]>} */
export function listLessons() {
  return request("lessons");
}

/**
 * @param {string} id
 * @returns {Promise<Lesson>}
 */
export function getLesson(id) {
  return request(`lessons/${encodeURIComponent(id)}`);
}

/**
 * @param {string} id
 * @param {number} [step] counted from 1
 */
export function lessonLink(id, step = 1) {
  return `${ROOT}/lessons?${new URLSearchParams({ lesson: id, step: String(step) })}`;
}
