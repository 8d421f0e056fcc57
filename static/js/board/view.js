import { Surface } from "../ui/surface.js";
import { coordinatesMargin, paintCoordinates } from "./coordinates.js";
import { fit, paintLayers } from "./painter.js";

/** @import { Level } from "../level/level.js" */
/** @import { OptionalLayer } from "./painter.js" */

/** A canvas that shows a level as a stack of layers. Call `show` as often as you like. */
export class BoardView {
  /** @type {Level | null} */
  level = null;
  /** @type {OptionalLayer[]} */
  #layers = [];
  #coordinates = false;
  #surface;

  /** @param {HTMLCanvasElement} canvas CSS must give it both a width and a height */
  constructor(canvas) {
    this.canvas = canvas;
    this.#surface = new Surface(canvas, (context) => {
      if (!this.level) return;
      const place = this.#fit(this.level);
      paintLayers(context, this.level, place, this.#layers);
      if (this.#coordinates) paintCoordinates(context, this.level, place);
    });
  }

  /** @param {boolean} shown whether the rows and columns are numbered */
  set coordinates(shown) {
    this.#coordinates = shown;
    this.#surface.invalidate();
  }

  /**
   * @param {Level} level
   * @param {OptionalLayer[]} layers the first is at the bottom
   */
  show(level, layers) {
    this.level = level;
    this.#layers = layers;
    this.#surface.invalidate();
  }

  /**
   * The square under a pointer, or null off the board.
   * @param {{clientX: number, clientY: number}} pointer
   */
  squareAt({ clientX, clientY }) {
    if (!this.level) return null;
    const { width, height } = this.level;
    const origin = this.rectangleOf(0);
    const x = Math.floor((clientX - origin.left) / origin.width);
    const y = Math.floor((clientY - origin.top) / origin.height);
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : null;
  }

  /**
   * Where a square is in the window.
   * @param {number} square
   */
  rectangleOf(square) {
    const box = this.canvas.getBoundingClientRect();
    if (!this.level) return box;
    const { left, top, size } = this.#fit(this.level);
    const [x, y] = [square % this.level.width, Math.floor(square / this.level.width)];
    return new DOMRect(box.left + left + x * size, box.top + top + y * size, size, size);
  }

  /** @param {Level} level */
  #fit(level) {
    const { left, top } = this.#coordinates ? coordinatesMargin(level) : { left: 0, top: 0 };
    const place = fit(level, this.#surface.width - left, this.#surface.height - top);
    return { ...place, left: place.left + left, top: place.top + top };
  }
}
