/** @import { Run } from "../net/run.js" */
/** @import { Frame, Layout, Settings } from "../net/types.js" */

/** One lane's search, whose moves can be awaited. It makes one move at a time. */
export class Runner {
  /** @type {Layout} */
  layout = { dead: [], pulls: [] };
  /**
   * The frame at the step that the race shows, which the run itself may be past.
   * @type {Frame | null}
   */
  frame = null;
  /** @type {((frame: Frame | null) => void) | null} */
  #waiter = null;
  #run;

  /**
   * @param {Run} run
   * @param {Settings} settings
   * @param {(message: string) => void} onFailure
   */
  constructor(run, settings, onFailure) {
    this.#run = run;
    this.requested = settings;
    /** As the engine adjusted them. */
    this.settings = settings;
    run.addEventListener("frame", () => this.#waiter?.(run.frame));
    run.addEventListener("failure", (event) => {
      onFailure(/** @type {CustomEvent} */ (event).detail.message);
      this.#waiter?.(null);
    });
  }

  /** @param {string} level */
  async open(level) {
    const opened = await this.#run.open({ level, settings: this.requested });
    this.layout = opened.layout;
    this.settings = opened.settings;
    return opened;
  }

  close() {
    this.#run.close();
    this.#waiter?.(null);
  }

  /**
   * The frame at a step, or at the search's end if that comes first. Null if the run is lost.
   * @param {number} step
   */
  async reach(step) {
    const run = this.#run;
    /** @param {Frame} frame */
    const there = ({ seeking, result, resume_at }) =>
      !seeking && (result ? resume_at <= step : resume_at === step);
    if (run.frame && there(run.frame)) return run.frame;
    run.seek(step);
    return this.#until((frame) => {
      // A run that was rebuilt after a lost connection has forgotten the seek.
      if (!frame.seeking && !there(frame)) run.seek(step);
      return there(frame);
    });
  }

  /**
   * Goes to the next landmark, but gives up once past a step, which may fall meanwhile.
   * @param {"next-f" | "next-pruning"} landmark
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
      else if (!seeking) run.jump(landmark);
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
        resolve(frame);
      };
    });
  }
}
