/**
 * It is relative, since the page may lie anywhere.
 * @param {string} id
 * @param {number} [step] counted from 1
 */
export function lessonLink(id, step = 1) {
  return `?${new URLSearchParams({ lesson: id, step: String(step) })}`;
}
