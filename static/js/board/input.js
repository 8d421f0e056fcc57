/** @import { Letter } from "../level/level.js" */
/** @import { BoardView } from "./view.js" */

const SWIPE_PIXELS = 32;

/**
 * @typedef {object} BoardHandlers
 * @property {(square: number | null) => void} [hover] the mouse is over another square
 * @property {(square: number) => void} [tap] a click or touch that ended where it began
 * @property {(letter: Letter) => void} [swipe] by touch; the canvas needs a `touch-action`
 * @property {(from: number, to: number, done: boolean) => void} [drag] on pressing, on each new
 *   square and, with `done`, on letting go
 */

/**
 * Turns pointer events on a board into squares.
 * @param {BoardView} view
 * @param {BoardHandlers} handlers
 */
export function watchPointer(view, { hover, tap, swipe, drag }) {
  const { canvas } = view;
  /** @type {{x: number, y: number, square: number | null} | null} */
  let press = null;
  /** @type {number | null} */
  let current = null;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    current = view.squareAt(event);
    press = { x: event.clientX, y: event.clientY, square: current };
    canvas.setPointerCapture(event.pointerId);
    if (current !== null) drag?.(current, current, false);
  });
  canvas.addEventListener("pointermove", (event) => {
    const square = view.squareAt(event);
    if (square === current) return;
    current = square;
    if (event.pointerType !== "touch") hover?.(square);
    if (press && press.square !== null && square !== null) drag?.(press.square, square, false);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!press) return;
    const [dx, dy, from] = [event.clientX - press.x, event.clientY - press.y, press.square];
    const to = view.squareAt(event);
    press = null;
    if (from !== null) drag?.(from, to ?? from, true);
    if (swipe && event.pointerType === "touch" && Math.hypot(dx, dy) >= SWIPE_PIXELS) {
      if (Math.abs(dx) > Math.abs(dy)) swipe(dx > 0 ? "r" : "l");
      else swipe(dy > 0 ? "d" : "u");
    } else if (from !== null && from === to) tap?.(from);
  });
  canvas.addEventListener("pointercancel", () => {
    press = null;
  });
  canvas.addEventListener("pointerleave", (event) => {
    current = null;
    if (event.pointerType !== "touch") hover?.(null);
  });
}
