import { parseLevel } from "../level/level.js";
import { pushesIn } from "../level/lurd.js";
import { job } from "../net/http.js";
import { Coach } from "./coach.js";
import { Game } from "./game.js";
import { Hints } from "./hints.js";
import { MOVE_MILLISECONDS, Motion } from "./motion.js";
import { SaveSlot } from "./slot.js";

/** @import { Hint, LevelSurvey } from "../net/types.js" */

/** @typedef {"pushes" | "moves"} Cost */

/** @type {Cost[]} */
const COSTS = ["pushes", "moves"];
const LONGEST_PLAYBACK_MILLISECONDS = 30_000;

/**
 * @typedef {object} Listeners
 * @property {() => void} changed
 * @property {() => void} repaint only the pieces have moved
 * @property {(problem: Error) => void} unsaved
 */

/** One level being played: the game, its helpers and its place in storage. */
export class PlaySession {
  coaching = false;
  /** @type {LevelSurvey | null} */
  survey = null;
  /**
   * What the solver found from the start.
   * @type {Partial<Record<Cost, Hint>>}
   */
  minimum = {};
  /** Whether the server failed to say. It is asked again at the next push. */
  unmeasured = false;
  /** Whether the solution just played beat one that was stored. */
  record = false;
  /**
   * Set while the board shows moves that are not the player's game. None of them is stored.
   * `own` counts those at the start that the player once made, and may play on from.
   * @type {{name: string, own: number} | null}
   */
  watching = null;
  #playback = 0;
  #closed = new AbortController();
  #listeners;

  /**
   * @param {{rows: string[], title: string}} level
   * @param {Listeners} listeners
   */
  constructor({ rows, title }, listeners) {
    this.title = title;
    this.level = parseLevel(rows);
    this.game = new Game(this.level);
    this.motion = new Motion(listeners.repaint);
    this.motion.jump(this.level.start);
    this.coach = new Coach(this.game, listeners.changed);
    this.hints = new Hints(this.game, listeners.changed);
    this.slot = new SaveSlot({ rows, title }, (problem) => {
      if (problem) listeners.unsaved(problem);
      listeners.changed();
    });
    this.#listeners = listeners;
  }

  get playingBack() {
    return this.#playback !== 0;
  }

  get solved() {
    return !this.survey?.error && this.level.start.boxes.length > 0 && this.game.solved;
  }

  /** Takes up the stored game, with its undone moves. */
  begin() {
    this.slot.resume();
    this.#show(this.slot.place);
    this.#measure();
  }

  close() {
    this.#closed.abort();
    this.pause();
    this.coach.stop();
    this.hints.dismiss();
  }

  /** @param {boolean} on */
  setCoaching(on) {
    this.coaching = on;
    this.coach.stop();
    if (on && this.level.rows.length > 0) this.coach.follow();
    this.#listeners.changed();
  }

  /**
   * One gesture's moves.
   * @param {string} letters
   */
  play(letters) {
    this.pause();
    if (this.survey?.error) return;
    const count = this.#lineUp(letters, { together: true });
    if (count > 0) this.#go(this.game.moves + count, true);
  }

  /**
   * @param {number} moves
   * @param {{glide?: boolean}} options
   */
  goTo(moves, { glide = true } = {}) {
    this.pause();
    this.#go(moves, glide);
  }

  playHint() {
    const { game, hints, watching } = this;
    const { advice, letters } = hints;
    // The solver's ending is watched, since it is no solution of the player's.
    if (advice?.state === "shown" && advice.pushes.length === advice.left) {
      const own = Math.min(game.moves, watching?.own ?? game.moves);
      this.watching = { name: "The solver's ending", own };
      game.lineUp(letters);
    } else if (this.#lineUp(letters) === 0) return;
    if (this.watching) hints.dismiss();
    this.playBack();
  }

  /** Plays the rest of the line slowly enough to follow, until the player does anything else. */
  playBack() {
    this.pause();
    const { game } = this;
    const count = game.line.length - game.moves;
    const stride = Math.ceil((count * MOVE_MILLISECONDS) / LONGEST_PLAYBACK_MILLISECONDS);
    const step = () => {
      if (game.moves + stride >= game.line.length) this.pause();
      this.#go(game.moves + stride, true);
    };
    if (count > 0) this.#playback = setInterval(step, MOVE_MILLISECONDS);
    this.#listeners.changed();
  }

  pause() {
    if (!this.playingBack) return;
    clearInterval(this.#playback);
    this.#playback = 0;
    this.#listeners.changed();
  }

  /**
   * Puts moves on the board to be stepped through. The player's game waits meanwhile.
   * @param {string} name
   * @param {string} lurd
   * @param {{own?: boolean, play?: boolean}} options
   */
  watch(name, lurd, { own = false, play = false } = {}) {
    this.watching = { name, own: own ? lurd.length : 0 };
    this.#show({ played: "", undone: lurd });
    if (play) this.playBack();
  }

  stopWatching() {
    this.watching = null;
    this.#show(this.slot.place);
  }

  /** @param {string} lurd a stored game. The present one stays stored beside it. */
  switchTo(lurd) {
    this.watching = null;
    this.slot.setAside(lurd);
    this.#show({ played: lurd, undone: "" });
    this.slot.save(this.game);
  }

  /**
   * Lines up the player's moves. Made where only their own came before, they end the watching.
   * @param {string} letters
   * @param {{together?: boolean}} [options]
   */
  #lineUp(letters, options) {
    const { game, slot, watching } = this;
    const count = game.lineUp(letters, options);
    if (count === 0 || !watching) return count;
    const takesOver = game.moves <= watching.own;
    this.watching = takesOver ? null : { ...watching, name: "Trying it another way" };
    if (takesOver && !game.line.startsWith(slot.place.played)) slot.setAside();
    return count;
  }

  /** @param {SaveSlot["place"]} place */
  #show(place) {
    this.pause();
    this.game.reset(place);
    this.motion.jump(this.game.position);
    this.record = false;
    this.hints.dismiss();
    this.#moved();
  }

  /**
   * @param {number} moves
   * @param {boolean} glide
   */
  #go(moves, glide) {
    const { game, slot } = this;
    const before = game.position;
    const passed = game.goTo(moves);
    if (passed.length === 0) return;
    if (glide) this.motion.glide(passed);
    else this.motion.jump(game.position);
    if (!this.watching) {
      const { fewestPushes, fewestMoves } = slot.progress;
      this.record =
        this.solved &&
        (game.pushes.length < pushesIn(fewestPushes ?? "") ||
          game.moves < (fewestMoves?.length ?? 0));
      slot.save(game);
    }
    if (this.unmeasured && before.boxes !== game.position.boxes) this.#measure();
    this.#moved();
  }

  #moved() {
    this.hints.follow();
    if (this.coaching) this.coach.follow();
    this.#listeners.changed();
  }

  async #measure() {
    const { signal } = this.#closed;
    const { rows } = this.level;
    this.unmeasured = false;
    try {
      this.survey ??= await job("survey", { rows }, { signal });
      this.#listeners.changed();
      if (this.survey.error) return;
      const level = rows.join("\n");
      for (const cost of COSTS) {
        this.minimum[cost] ??= await job("hint", { level, cost }, { signal });
        this.#listeners.changed();
      }
      // `auto` shows a range soon, but leaves a costly proof unfinished.
      for (const cost of COSTS) {
        const known = this.minimum[cost];
        if (known?.status !== "solved" || known.optimal) continue;
        const proof = await job("hint", { level, cost, algorithm: "optimal" }, { signal });
        const lower_bound = Math.max(known.lower_bound ?? 0, proof.lower_bound ?? 0);
        this.minimum[cost] = proof.optimal ? proof : { ...known, lower_bound };
        this.#listeners.changed();
      }
    } catch {
      if (signal.aborted) return;
      this.unmeasured = true;
      this.#listeners.changed();
    }
  }
}
