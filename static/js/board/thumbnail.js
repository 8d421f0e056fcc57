import { el } from "../ui/dom.js";
import { goals, pieces, terrain } from "./layers.js";
import { fit, paintLayers } from "./painter.js";

/** @import { Level } from "../level/level.js" */
/** @import { OptionalLayer } from "./painter.js" */

/**
 * A small still board, painted at once and with no observers, so that hundreds are cheap.
 * CSS may scale it. It is hidden from screen readers: say beside it what it shows.
 * @param {Level} level
 * @param {{width?: number, height?: number, layers?: OptionalLayer[]}} options in CSS pixels;
 *   the layers go over the walls and goals, and are the pieces at the start unless given
 */
export function thumbnail(
  level,
  { width = 120, height = 90, layers = [pieces(level.start)] } = {},
) {
  const canvas = el("canvas", { class: "thumbnail", "aria-hidden": "true" });
  const paint = () => {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    paintLayers(context, level, fit(level, width, height), [terrain, goals, ...layers]);
  };
  canvas.style.setProperty("--width", `${width}px`);
  canvas.addEventListener("themechange", paint);
  paint();
  return canvas;
}
