import { beside } from "../level/level.js";
import { isSolved, move } from "../level/rules.js";

/** @import { Letter, Level, Position } from "../level/level.js" */
/** @import { Push } from "../level/rules.js" */

/** The moves made on a level, and those undone, which can be redone until another is made. */
export class Game {
  /** How many of the moves are played. */
  moves = 0;
  /** All of them, played or undone. Capitals are pushes. */
  line = "";
  /** @type {Push[]} */
  #pushes = [];
  /** Where each gesture ended: a walk or a drag is undone as a whole. */
  #stops = [0];
  #positions;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.#positions = [level.start];
  }

  get position() {
    return this.#positions[this.moves];
  }

  get lurd() {
    return this.line.slice(0, this.moves);
  }

  get pushes() {
    return this.#pushes.filter((push) => push.move <= this.moves);
  }

  /** The moves up to the last push. Walking on changes nothing about how the game stands. */
  get decisive() {
    return this.line.slice(0, this.pushes.at(-1)?.move ?? 0);
  }

  get solved() {
    return isSolved(this.level, this.position);
  }

  /** Whether the line ends in a solution, played or undone. */
  get finished() {
    return isSolved(this.level, this.#positions[this.line.length]);
  }

  get previousStop() {
    return this.#stops.findLast((stop) => stop < this.moves) ?? 0;
  }

  get nextStop() {
    return this.#stops.find((stop) => stop > this.moves) ?? this.line.length;
  }

  /**
   * Lines moves up to be redone, in place of those undone. They end at the first that is
   * blocked, or with the solution. If none is legal, nothing changes.
   * @param {string} letters
   * @param {{together?: boolean}} options together, they are one gesture
   * @returns {number} how many are legal
   */
  lineUp(letters, { together = false } = {}) {
    const { level, moves } = this;
    let { position } = this;
    let count = 0;
    for (const letter of /** @type {Letter[]} */ ([...letters.toLowerCase()])) {
      const next = !isSolved(level, position) && move(level, position, letter);
      if (!next) break;
      if (count === 0) this.#forgetUndone();
      count += 1;
      const pushed = next.boxes !== position.boxes;
      const target = beside(level, next.player, letter);
      if (pushed) this.#pushes.push({ move: moves + count, source: next.player, target, letter });
      this.line += pushed ? letter.toUpperCase() : letter;
      this.#positions.push(next);
      if (!together) this.#stops.push(moves + count);
      position = next;
    }
    return count;
  }

  /**
   * @param {number} moves
   * @returns {Position[]} those passed through, in order, without the one left
   */
  goTo(moves) {
    const from = this.moves;
    this.moves = Math.max(0, Math.min(moves, this.line.length));
    return this.moves >= from
      ? this.#positions.slice(from + 1, this.moves + 1)
      : this.#positions.slice(this.moves, from).reverse();
  }

  /**
   * Replaces all the moves.
   * @param {{played: string, undone: string}} place
   */
  reset({ played, undone }) {
    this.moves = 0;
    this.#forgetUndone();
    this.goTo(this.lineUp(played));
    this.lineUp(undone);
  }

  #forgetUndone() {
    this.#pushes = this.pushes;
    this.#stops = [...this.#stops.filter((stop) => stop < this.moves), this.moves];
    this.#positions.length = this.moves + 1;
    this.line = this.lurd;
  }
}
