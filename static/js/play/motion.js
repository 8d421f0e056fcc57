import { Animator } from "../board/animation.js";
import { pieces } from "../board/layers.js";

/** @import { Position } from "../level/level.js" */

export const MOVE_MILLISECONDS = 110;
const LONGEST_MILLISECONDS = 700;

/** The pieces as they are drawn. They trail the game, and hurry when they fall behind. */
export class Motion {
  #animator = new Animator();
  /** @type {Position[]} */
  #path = [{ boxes: [], player: -1 }];
  #progress = 0;
  #repaint;

  /** @param {() => void} repaint */
  constructor(repaint) {
    this.#repaint = repaint;
  }

  get layer() {
    const [before, after] = [Math.floor(this.#progress), Math.ceil(this.#progress)];
    return pieces(this.#path[before], this.#path[after], this.#progress - before);
  }

  /** Whether boxes are still on their way, so that marks on their squares would come too soon. */
  get catchingUp() {
    return this.#path[Math.floor(this.#progress)].boxes !== this.#path.at(-1)?.boxes;
  }

  /** @param {Position} position */
  jump(position) {
    this.#animator.stop();
    this.#path = [position];
    this.#progress = 0;
  }

  /** @param {Position[]} positions each a move on from the one before */
  glide(positions) {
    this.#path = this.#path.slice(Math.floor(this.#progress)).concat(positions);
    const [from, to] = [this.#progress % 1, this.#path.length - 1];
    const time = Math.min(MOVE_MILLISECONDS * positions.length ** 0.7, LONGEST_MILLISECONDS);
    this.#animator.play(time, (share) => {
      this.#progress = to - (to - from) * (1 - share);
      this.#repaint();
    });
  }
}
