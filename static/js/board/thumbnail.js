import { el } from "../ui/dom.js";
import { goals, pieces, terrain } from "./layers.js";
import { fit, paintLayers } from "./painter.js";

/** @import { Level } from "../level/level.js" */
/** @import { OptionalLayer } from "./painter.js" */

const SMALLEST_LEGIBLE = 6;
const CROPPED_SQUARE = 10;

/**
 * A small still board, painted at once and with no observers, so that hundreds are cheap.
 * CSS may scale it. It is hidden from screen readers: say beside it what it shows.
 * @param {Level} level
 * @param {{width?: number, height?: number, layers?: OptionalLayer[], around?: number}} options
 *   sizes are in CSS pixels. The layers go over the walls and goals, and are the pieces at the
 *   start unless given. A level too large to make out is cropped to the square `around`, if given.
 */
export function thumbnail(
  level,
  { width = 120, height = 90, layers = [pieces(level.start)], around } = {},
) {
  const canvas = el("canvas", { class: "thumbnail", "aria-hidden": "true" });
  const paint = () => {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    const whole = fit(level, width, height);
    const legible = around === undefined || whole.size >= SMALLEST_LEGIBLE;
    const place = legible ? whole : crop(level, around, width, height);
    paintLayers(context, level, place, [terrain, goals, ...layers]);
  };
  canvas.style.setProperty("--width", `${width}px`);
  canvas.addEventListener("themechange", paint);
  paint();
  return canvas;
}

/**
 * @param {Level} level
 * @param {number} square
 * @param {number} width
 * @param {number} height
 */
function crop(level, square, width, height) {
  const size = CROPPED_SQUARE;
  /** @type {(room: number, squares: number, at: number) => number} */
  const offset = (room, squares, at) =>
    Math.round(Math.min(0, Math.max(room - squares * size, room / 2 - (at + 0.5) * size)));
  const left = offset(width, level.width, square % level.width);
  return { left, top: offset(height, level.height, Math.floor(square / level.width)), size };
}
