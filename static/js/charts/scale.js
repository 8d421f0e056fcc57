/** @typedef {{min?: number, max: number, log?: boolean}} Domain from 0, or 1 if log, by default */

/** Maps values to pixels and back, linearly or by their logarithm. */
export class Scale {
  /**
   * @param {Domain} domain
   * @param {number} from the pixel of the smallest value
   * @param {number} to the pixel of the largest
   */
  constructor({ log = false, min = log ? 1 : 0, max }, from, to) {
    this.log = log;
    this.min = min;
    this.max = max > min ? max : log ? min * 10 : min + 1;
    this.from = from;
    this.to = to;
  }

  /**
   * On a log scale, values below the smallest sit on it.
   * @param {number} value
   */
  pixel(value) {
    const { min, max } = this;
    const share = this.log
      ? Math.log(Math.max(value, min) / min) / Math.log(max / min)
      : (value - min) / (max - min);
    return this.from + share * (this.to - this.from);
  }

  /** @param {number} pixel */
  value(pixel) {
    const { min, max } = this;
    const share = (pixel - this.from) / (this.to - this.from);
    return this.log ? min * (max / min) ** share : min + share * (max - min);
  }

  /**
   * Round whole values, no closer than `spacing` pixels.
   * @param {number} spacing
   */
  ticks(spacing) {
    const count = Math.max(1, Math.floor(Math.abs(this.to - this.from) / spacing));
    const [low, high] = [this.min, this.max].map((end) => (this.log ? Math.log10(end) : end));
    const step = this.log ? Math.ceil((high - low) / count) : roundUp((high - low) / count);
    const ticks = [];
    for (let tick = Math.ceil(low / step) * step; tick <= high + 1e-9; tick += step) {
      ticks.push(this.log ? 10 ** tick : tick || 0);
    }
    return ticks;
  }
}

/**
 * The smallest of 1, 2, 5, 10, 20... that is at least `value`.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}
