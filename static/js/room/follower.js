/** What drives a viewer's explorer: the room's search, until the viewer takes it somewhere else. */

/** @import { Run } from "../net/run.js" */
/** @import { Frame, Opened, Speed } from "../net/types.js" */
/** @import { Membership } from "./membership.js" */

/** Acts as a Run. Any command breaks away, which fires "away"; `open` goes back to the room. */
export class Follower extends EventTarget {
  following = true;
  /** @type {Frame | null} */
  #frame = null;
  #opening = false;
  #membership;
  #own;

  /**
   * @param {Membership} membership
   * @param {Run} own
   */
  constructor(membership, own) {
    super();
    this.#membership = membership;
    this.#own = own;
    for (const type of ["frame", "failure"]) {
      own.addEventListener(type, (event) => {
        this.#emit(type, /** @type {CustomEvent} */ (event).detail);
      });
    }
  }

  /** @returns {Promise<Opened>} */
  async open() {
    const { search } = this.#membership.parts;
    if (!search) throw new Error("The presenter has no search open.");
    this.close();
    this.following = this.#opening = true;
    setTimeout(() => {
      this.#opening = false; // frames follow the answer, as a Run's do
      this.catchUp();
    });
    return search.opened;
  }

  /** Shows the room's latest frame. */
  catchUp() {
    const { parts, refusal } = this.#membership;
    const { frame, status } = parts;
    if (!this.following || this.#opening || !frame) return;
    const stalled = frame.state === "running" && (status !== "live" || refusal);
    this.#frame = stalled ? { ...frame, state: "paused", seeking: false, rate: 0 } : frame;
    this.#emit("frame", this.#frame);
  }

  /** Opens a search of the viewer's own, at the moment on the screen. */
  breakAway() {
    const { search } = this.#membership.parts;
    if (this.following && search && this.#frame) {
      const { resume_at, seeking, snapshot } = this.#frame;
      const step = seeking ? snapshot.step : resume_at;
      this.following = false;
      this.#own
        .open({ level: search.level, settings: search.opened.settings, step })
        .catch((error) => this.#emit("refused", error));
      this.#emit("away", null);
    }
    return this.#own;
  }

  close() {
    this.#own.close();
    this.#frame = null;
  }

  /** @param {Speed} speed */
  play(speed) {
    this.breakAway().play(speed);
  }

  pause() {
    // A search that has just been opened is paused, and a pause would cut its replay short.
    if (this.following) this.breakAway();
    else this.#own.pause();
  }

  /** @param {number} delta */
  advance(delta) {
    this.breakAway().advance(delta);
  }

  /** @param {number} step */
  seek(step) {
    this.breakAway().seek(step);
  }

  /** @param {Parameters<Run["jump"]>[0]} to */
  jump(to) {
    this.breakAway().jump(to);
  }

  /** @type {Run["ask"]} */
  ask = (question, parameters = {}) => {
    // The true cost is a search of its own, which the room's cannot do for everyone.
    if (this.following && question !== "true-cost") {
      return this.#membership.look(question, parameters);
    }
    return this.breakAway().ask(question, parameters);
  };

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
