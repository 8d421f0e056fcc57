import { expected } from "../session/state.js";
import { isRecorded } from "./lanes.js";

/** @import { Run } from "../net/run.js" */
/** @import { Frame, Landmark, SearchName } from "../net/types.js" */

/** One lane's search, whose moves can be awaited. It makes one move at a time. */
export class Runner {
  /**
   * The frame at the step that the race shows, which the run itself may be past.
   * @type {Frame | null}
   */
  frame = null;
  /**
   * Why a lane that is not ours could not be opened. The others race without it.
   * @type {Error | null}
   */
  refusal = null;
  /** @type {((frame: Frame | null) => void) | null} */
  #waiter = null;
  /** Whether its last move arrived, so that its run stays where its latest frame says. */
  #settled = true;
  #run;

  /**
   * @param {Run} run
   * @param {SearchName} search
   * @param {{heard: () => void, failed: (message: string) => void}} race
   */
  constructor(run, search, race) {
    this.#run = run;
    this.search = search;
    this.opened = expected(search);
    run.addEventListener("frame", () => {
      if (run.frame?.offer) this.opened = { ...this.opened, offer: run.frame.offer };
      if (!run.frame?.stalled) this.#waiter?.(run.frame);
      race.heard();
    });
    run.addEventListener("failure", (event) => {
      race.failed(/** @type {CustomEvent} */ (event).detail.message);
      this.interrupt();
    });
  }

  /** The run's own latest frame. */
  get latest() {
    return this.#run.frame;
  }

  get recorded() {
    return isRecorded(this.search);
  }

  /** @param {number} step */
  async open(step) {
    try {
      this.opened = await this.#run.open(this.search, step);
    } catch (error) {
      if (!this.recorded) throw error;
      this.refusal = /** @type {Error} */ (error);
    }
  }

  close() {
    this.#run.close();
    this.interrupt();
  }

  /** Ends the wait for its move. */
  interrupt() {
    this.#waiter?.(null);
  }

  /**
   * The frame at a step, or at the search's end if that comes first. Null if it is interrupted.
   * @param {number} step
   */
  async reach(step) {
    const run = this.#run;
    /** @param {Frame} frame */
    const there = ({ seeking, stalled, result, resume_at }) =>
      !seeking && !stalled && (result ? resume_at <= step : resume_at === step);
    if (this.#settled && run.frame && there(run.frame)) return run.frame;
    run.seek(step);
    return this.#until(there);
  }

  /**
   * Goes to the next landmark, but gives up once past a step, which may fall meanwhile.
   * @param {Landmark} landmark
   * @param {() => number} furthest
   */
  async scout(landmark, furthest) {
    const run = this.#run;
    const from = run.frame?.resume_at ?? 0;
    let stopped = false;
    run.jump(landmark);
    return this.#until(({ seeking, resume_at }) => {
      if (!seeking && (stopped || resume_at > from)) return true;
      stopped = resume_at >= furthest();
      if (stopped) run.pause();
      return false;
    });
  }

  /**
   * @param {(frame: Frame) => boolean} arrived
   * @returns {Promise<Frame | null>}
   */
  #until(arrived) {
    return new Promise((resolve) => {
      this.#waiter = (frame) => {
        if (frame && !arrived(frame)) return;
        this.#waiter = null;
        this.#settled = frame !== null;
        resolve(frame);
      };
    });
  }
}
