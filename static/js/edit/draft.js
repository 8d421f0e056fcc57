/** The drawing with its undo history, and the copy of it that outlives the page. */

/** @import { Sheet } from "./sheet.js" */

/** @typedef {{sheet: Sheet, title: string}} Drawing */
/** @typedef {Drawing & {visit: string}} Kept `visit` tells which entry of which tab drew it */

/** Not a Shelf: this is written at once, so that a reload straight after a stroke keeps it. */
const STORAGE_KEY = "sokoscope.draft.v1";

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
   * @param {() => void} changed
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
    const next = { ...this.now, ...changes };
    if (next.title === this.now.title && next.sheet.join("\n") === this.now.sheet.join("\n"))
      return;
    if (gesture === null || gesture !== this.#gesture) this.#past.push(this.now);
    this.#gesture = gesture;
    this.#future = [];
    this.now = next;
    this.#changed();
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
    to.push(this.now);
    this.now = next;
    this.#gesture = null;
    this.#changed();
  }
}

/** @returns {Kept | null} */
export function keptDraft() {
  try {
    const kept = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    return typeof kept.sheet[0] === "string" && typeof kept.title === "string" ? kept : null;
  } catch {
    return null;
  }
}

/**
 * @param {Kept} draft
 * @returns {boolean} whether the browser took it
 */
export function keepDraft(draft) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}
