/** Marks for a chart's `draw`. Colours are the names of tokens in tokens.css. */

import { token } from "../ui/theme.js";

/** @import { Plot } from "./chart.js" */

/**
 * @param {Plot} plot
 * @param {[number, number][]} points
 * @param {string} colour
 * @param {{area?: boolean, dashes?: number[]}} look
 */
export function line({ context, x, y }, points, colour, { area = false, dashes = [] } = {}) {
  if (points.length === 0) return;
  const path = new Path2D();
  for (const point of points) path.lineTo(x.pixel(point[0]), y.pixel(point[1]));
  context.save();
  context.strokeStyle = token(colour);
  context.lineWidth = 2;
  context.lineJoin = "round";
  context.setLineDash(dashes);
  context.stroke(path);
  if (area) {
    path.lineTo(x.pixel(points[points.length - 1][0]), y.from);
    path.lineTo(x.pixel(points[0][0]), y.from);
    context.fillStyle = token(colour);
    context.globalAlpha = 0.12;
    context.fill(path);
  }
  context.restore();
}

/**
 * A labelled vertical line.
 * @param {Plot} plot
 * @param {number} value
 * @param {string} label
 */
export function rule({ context, x, y }, value, label) {
  const at = Math.round(x.pixel(value));
  const fits = at + 6 + context.measureText(label).width < x.to;
  context.save();
  context.fillStyle = token("muted");
  context.fillRect(at, y.to, 1, y.from - y.to);
  context.textAlign = fits ? "left" : "right";
  // Curves start low, so near the start a label at the foot would be struck through.
  const early = at - x.from < (x.to - x.from) / 4;
  context.textBaseline = early ? "top" : "bottom";
  context.fillText(label, at + (fits ? 5 : -4), early ? y.to : y.from - 2);
  context.restore();
}

/**
 * The item whose key is closest to `value`, for a readout.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} key
 * @param {number} value
 * @returns {T | undefined}
 */
export function nearest(items, key, value) {
  /** @param {T} item */
  const distance = (item) => Math.abs(key(item) - value);
  return items.reduce((best, item) => (distance(item) < distance(best) ? item : best), items[0]);
}
