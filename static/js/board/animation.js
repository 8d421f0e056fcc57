const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersReducedMotion() {
  return reducedMotion.matches;
}

/** Plays one animation at a time: starting another ends the last where it stands. */
export class Animator {
  #request = 0;

  /**
   * Calls `onProgress` now and once a frame, with a share that rises from 0 to exactly 1.
   * Under reduced motion it goes straight to 1, unless the motion is what was asked for.
   * @param {number} milliseconds
   * @param {(share: number) => void} onProgress
   * @param {{essential?: boolean}} options
   */
  play(milliseconds, onProgress, { essential = false } = {}) {
    this.stop();
    const instant = milliseconds <= 0 || (prefersReducedMotion() && !essential);
    const start = performance.now();
    const tick = () => {
      const share = instant ? 1 : Math.min(1, (performance.now() - start) / milliseconds);
      this.#request = share < 1 ? requestAnimationFrame(tick) : 0;
      onProgress(share);
    };
    tick();
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}
