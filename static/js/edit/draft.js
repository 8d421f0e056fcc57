/** The drawing with its undo history. */

import { trimmed } from "../level/margin.js";

/** @import { Sheet } from "./sheet.js" */

/**
 * @typedef {object} Drawing
 * @property {Sheet} sheet
 * @property {string} title
 * @property {{rows: string[], title: string, unsaved?: boolean}} origin the level as it was opened
 *   or last saved, which Save replaces. The versions of one drawing share this object.
 */

/** @param {{sheet: Sheet, title: string}} drawing */
export function levelOf({ sheet, title }) {
  return { rows: trimmed(sheet), title: title.trim() };
}

/**
 * @param {Sheet} sheet
 * @returns {Drawing}
 */
export function newDrawing(sheet, title = "") {
  return { sheet, title, origin: levelOf({ sheet, title }) };
}

/**
 * @param {Drawing} one
 * @param {Drawing} other
 */
export function looksSame(one, other) {
  return one.title === other.title && one.sheet.join("\n") === other.sheet.join("\n");
}

export class Draft {
  /** @type {Drawing[]} */
  #past = [];
  /** @type {Drawing[]} */
  #future = [];
  /** @type {unknown} */
  #gesture = null;
  #changed;

  /**
   * @param {Drawing} drawing
   * @param {Drawing | null} earlier what Undo brings back
   * @param {(before: Drawing) => void} changed
   */
  constructor(drawing, earlier, changed) {
    this.now = drawing;
    if (earlier) this.#past.push(earlier);
    this.#changed = changed;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {Partial<Drawing>} changes
   * @param {unknown} gesture changes in a row with the same one are undone together
   */
  change(changes, gesture = null) {
    const before = this.now;
    const next = { ...before, ...changes };
    if (looksSame(next, before) && next.origin === before.origin) return;
    if (gesture === null || gesture !== this.#gesture) this.#past.push(this.now);
    this.#gesture = gesture;
    this.#future = [];
    this.now = next;
    this.#changed(before);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Drawing[]} from
   * @param {Drawing[]} to
   */
  #travel(from, to) {
    const next = from.pop();
    if (!next) return;
    const before = this.now;
    to.push(before);
    this.now = next;
    this.#gesture = null;
    this.#changed(before);
  }
}
