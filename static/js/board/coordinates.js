/** Row and column numbers in a board's margin, counted from 1 as messages count them. */

import { font, textSize, token } from "../ui/theme.js";

/** @import { Level } from "../level/level.js" */
/** @import { Fit } from "./painter.js" */

const REMS = 0.75;
const STRIDES = [1, 2, 5, 10, 20];
/** A generous digit, in ems. */
const DIGIT = 0.65;

/** @param {number} largest */
const widthOf = (largest) => String(largest).length * DIGIT * textSize(REMS);

/**
 * The room that the numbers need, in whole CSS pixels so that the board stays sharp.
 * @param {Level} level
 */
export function coordinatesMargin({ height }) {
  const size = textSize(REMS);
  return { left: Math.ceil(widthOf(height) + 0.4 * size), top: Math.ceil(1.3 * size) };
}

/**
 * Every number if there is room, or else every second, fifth or tenth.
 * @param {number} count
 * @param {number} squares that one number takes up
 */
function numbered(count, squares) {
  const stride = STRIDES.find((one) => one >= squares) ?? 50;
  return Array.from({ length: Math.floor(count / stride) }, (_, index) => (index + 1) * stride);
}

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Level} level
 * @param {Fit} place
 */
export function paintCoordinates(context, { width, height }, { left, top, size }) {
  const em = textSize(REMS);
  context.font = font(REMS, 500);
  context.fillStyle = token("muted");
  context.textAlign = "center";
  for (const column of numbered(width, (widthOf(width) + 0.4 * em) / size)) {
    const rightmost = left + width * size - widthOf(column) / 2;
    const x = Math.min(left + (column - 0.5) * size, rightmost);
    context.fillText(String(column), x, top - 0.4 * em);
  }
  context.textAlign = "right";
  for (const row of numbered(height, (1.15 * em) / size)) {
    const y = Math.min(top + (row - 0.5) * size + 0.36 * em, top + height * size);
    context.fillText(String(row), left - 0.4 * em, y);
  }
}
