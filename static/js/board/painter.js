/** Painting in squares: one unit is one square, and the board's top left corner is the origin. */

import { ICONS } from "../ui/icons.js";
import { textSize, token } from "../ui/theme.js";

/** @import { Level } from "../level/level.js" */
/** @import { IconName } from "../ui/icons.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {(painter: Painter) => void} Layer */
/** @typedef {Layer | false | null | undefined} OptionalLayer */
/** @typedef {{left: number, top: number, size: number}} Fit in CSS pixels; size is a square's */

const LARGEST_SQUARE = 96;

/**
 * Centres a level in a box, with squares of whole device pixels so that edges stay sharp.
 * @param {Level} level
 * @param {number} width
 * @param {number} height
 * @returns {Fit}
 */
export function fit(level, width, height) {
  /** @param {number} length */
  const snap = (length) => Math.floor(length * devicePixelRatio) / devicePixelRatio;
  const exact = Math.min(width / level.width, height / level.height, LARGEST_SQUARE);
  const size = exact * devicePixelRatio < 4 ? exact : snap(exact);
  const left = snap((width - size * level.width) / 2);
  return { left, top: snap((height - size * level.height) / 2), size };
}

/**
 * Paints layers in order, the first at the bottom.
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Level} level
 * @param {Fit} place
 * @param {OptionalLayer[]} layers
 */
export function paintLayers(context, level, { left, top, size }, layers) {
  const painter = new Painter(context, level, size);
  for (const layer of layers) {
    if (!layer) continue;
    context.save();
    context.transform(size, 0, 0, size, left, top);
    context.lineJoin = "round";
    context.lineCap = "round";
    layer(painter);
    context.restore();
  }
}

/** Colours are the names of tokens in tokens.css, without their dashes. */
export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Level} level
   * @param {number} size CSS pixels in a square
   */
  constructor(context, level, size) {
    this.context = context;
    this.level = level;
    this.size = size;
    /** One CSS pixel, in squares. */
    this.pixel = 1 / size;
  }

  /**
   * The middle of a square, or of the way to `toward` by the share `along`.
   * @param {number} square
   * @returns {Point}
   */
  centre(square, toward = square, along = 0) {
    const { width } = this.level;
    const [x, y] = [square % width, Math.floor(square / width)];
    return {
      x: x + 0.5 + ((toward % width) - x) * along,
      y: y + 0.5 + (Math.floor(toward / width) - y) * along,
    };
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   */
  fill(path, colour) {
    this.context.fillStyle = token(colour);
    this.context.fill(path);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width in squares, but never under a pixel
   * @param {number[]} dashes
   */
  stroke(path, colour, width, dashes = []) {
    this.context.strokeStyle = token(colour);
    this.context.lineWidth = Math.max(width, this.pixel);
    this.context.setLineDash(dashes);
    this.context.stroke(path);
  }

  /**
   * A disc with an icon on it.
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   * @param {IconName} name
   */
  badge(at, radius, colour, name) {
    const disc = circles([at], radius);
    this.stroke(disc, "floor", radius * 0.3);
    this.fill(disc, colour);
    if (radius * this.size >= 4) this.icon(at, radius, "floor", name);
  }

  /**
   * @param {Point} at
   * @param {number} radius of the disc that it would suit
   * @param {string} colour
   * @param {IconName} name
   */
  icon(at, radius, colour, name) {
    const { context } = this;
    const scale = radius / 16;
    context.save();
    context.transform(scale, 0, 0, scale, at.x - 12 * scale, at.y - 12 * scale);
    this.stroke(new Path2D(ICONS[name]), colour, 3.2);
    context.restore();
  }

  /**
   * Centred text.
   * @param {Point} at
   * @param {string} text
   * @param {number} height in squares
   * @param {string} colour
   */
  text(at, text, height, colour) {
    const { context } = this;
    context.save();
    // Browsers have a smallest font size, so text is set in pixels.
    context.transform(this.pixel, 0, 0, this.pixel, at.x, at.y);
    const pixels = Math.max(height * this.size, textSize(0));
    context.font = `650 ${pixels}px ${token("font")}`;
    context.textAlign = "center";
    context.fillStyle = token(colour);
    context.fillText(text, 0, pixels * 0.36);
    context.restore();
  }
}

/**
 * @param {Point[]} centres
 * @param {number} radius
 */
export function circles(centres, radius) {
  const path = new Path2D();
  for (const { x, y } of centres) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

/**
 * @param {Point[]} centres
 * @param {number} side
 */
export function tiles(centres, side, radius = 0) {
  const path = new Path2D();
  for (const { x, y } of centres) path.roundRect(x - side / 2, y - side / 2, side, side, radius);
  return path;
}

/** @param {Point[]} points */
export function polyline(points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}
