/** The lessons, as server/lessons/ gives them. */

import { request } from "../net/http.js";
import { ROOT } from "../net/root.js";

/** @import { FaultyLesson, Lesson, LessonSummary } from "../net/types.js" */

/** @returns {Promise<(LessonSummary | FaultyLesson)[]>} */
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
