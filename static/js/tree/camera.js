/** Which part of the tree is shown. */

import { rem } from "../ui/theme.js";

/** @import { Size } from "../charts/chart.js" */
/** @import { Tree } from "./model.js" */

/**
 * A node is drawn at (`left` + x * `across`, `top` + depth * `down`).
 * @typedef {{left: number, top: number, across: number, down: number}} Projection
 */

/** In rems: between leaves and between depths when fully zoomed in, and round the tree. */
const CLOSEST = { across: 2, down: 3 };
export const MARGIN = { left: 2.25, top: 1.25, right: 0.5, bottom: 0.625 };

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * A tree may be a thousand times wider than it is deep, so each direction has a scale of its own.
 * Both run from fitting the whole tree, at `zoom` 0, to a readable size, at 1.
 */
export class Camera {
  zoom = 0;
  /** The point of the tree in the middle of the view. */
  x = 0;
  depth = 0;
  #tree;

  /** @param {Tree} tree */
  constructor(tree) {
    this.#tree = tree;
  }

  /**
   * @param {Size} size
   * @returns {Projection}
   */
  project(size) {
    const { width, height, across, down } = this.#scales(size);
    const { x, depth } = this.#centre(size);
    const left = MARGIN.left * rem() + width / 2 - x * across;
    return { left, top: MARGIN.top * rem() + height / 2 - depth * down, across, down };
  }

  /**
   * @param {Size} size
   * @param {number} right in pixels
   * @param {number} lower
   */
  pan(size, right, lower) {
    const { across, down } = this.#scales(size);
    const { x, depth } = this.#centre(size);
    this.x = x - right / across;
    this.depth = depth - lower / down;
  }

  /**
   * Magnifies about a point of the view, which stays still.
   * @param {Size} size
   * @param {number} factor
   * @param {{x: number, y: number}} about
   */
  magnify(size, factor, about) {
    const before = this.project(size);
    const [x, depth] = [
      (about.x - before.left) / before.across,
      (about.y - before.top) / before.down,
    ];
    const { range } = this.#scales(size);
    if (range > 1) this.zoom = clamp(this.zoom + Math.log(factor) / Math.log(range), 0, 1);
    const { left, top, across, down } = this.project(size);
    this.pan(size, about.x - left - x * across, about.y - top - depth * down);
  }

  /** @param {number} id */
  centreOn(id) {
    this.x = this.#tree.x[id];
    this.depth = this.#tree.depth[id];
  }

  /** @param {Size} size */
  #scales(size) {
    const unit = rem();
    const width = Math.max(1, size.width - (MARGIN.left + MARGIN.right) * unit);
    const height = Math.max(1, size.height - (MARGIN.top + MARGIN.bottom) * unit);
    const [widest, tallest] = [CLOSEST.across * unit, CLOSEST.down * unit];
    const wide = Math.max(1, (widest * this.#tree.width) / width);
    const deep = Math.max(1, (tallest * (this.#tree.deepest + 1)) / height);
    const [across, down] = [widest / wide ** (1 - this.zoom), tallest / deep ** (1 - this.zoom)];
    return { width, height, across, down, range: Math.max(wide, deep) };
  }

  /**
   * The middle, moved so that the tree cannot leave the view.
   * @param {Size} size
   */
  #centre(size) {
    const { width, height, across, down } = this.#scales(size);
    const half = Math.min(width / across, this.#tree.width) / 2;
    const rows = height / down / 2;
    return {
      x: clamp(this.x, half, this.#tree.width - half),
      depth: clamp(this.depth, rows - 0.5, this.#tree.deepest + 0.5 - rows),
    };
  }
}
