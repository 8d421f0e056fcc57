/**
 * A canvas that fills the box CSS gives it, pixel for pixel, and repaints at most once a frame.
 * It repaints by itself when its size or the theme changes.
 */
export class Surface {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  #paint;
  #request = 0;

  /**
   * @param {HTMLCanvasElement} canvas CSS must give it both a width and a height
   * @param {(context: CanvasRenderingContext2D) => void} paint draws in CSS pixels
   */
  constructor(canvas, paint) {
    this.canvas = canvas;
    this.#paint = paint;
    canvas.addEventListener("themechange", () => this.invalidate());
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      this.invalidate();
    }).observe(canvas);
  }

  invalidate() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#repaint();
    });
  }

  #repaint() {
    const { canvas } = this;
    const context = canvas.getContext("2d");
    if (!context || !this.width || !this.height) return;
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    // Setting the size, even to what it was, clears the canvas and resets its context.
    canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    context.scale(devicePixelRatio, devicePixelRatio);
    this.#paint(context);
  }
}
