/** Dragging, pinching, the wheel, taps and hovering, in a canvas's own pixels. */

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Gestures
 * @property {(right: number, lower: number) => void} pan
 * @property {(factor: number, about: Point) => void} magnify
 * @property {(at: Point) => void} tap
 * @property {(at: Point | null) => void} hover
 */

const TAP_PIXELS = 6;
const PIXELS_A_LINE = 30;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} on
 */
export function watchGestures(canvas, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;
  /** @param {MouseEvent} event */
  const at = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

  // After a click, the arrow keys should go on stepping the search.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, at(event));
    on.hover(null);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return on.hover(at(event));
    const before = grip([...pointers.values()]);
    const after = grip([...pointers.set(event.pointerId, at(event)).values()]);
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < TAP_PIXELS) return;
    on.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) on.magnify(after.spread / before.spread, after);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_PIXELS) on.tap(at(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => on.hover(null));
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    on.hover(null);
    on.pan(-event.deltaX * unit, 0);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    on.magnify(Math.exp(-event.deltaY * unit * (event.ctrlKey ? 0.01 : 0.004)), at(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/**
 * The middle of one or two fingers, and how far apart they are.
 * @param {Point[]} fingers
 */
function grip([one, other = one]) {
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
}
