import { job } from "../net/http.js";

/** @import { Hint, LevelSurvey } from "../net/types.js" */

/** The solver waits for a pause in the drawing; the survey is cheap and does not. */
const PAUSE_MILLISECONDS = 200;
export const USUAL_SECONDS = 5;

/** What the engine makes of a drawing. An answer about an earlier drawing is never shown. */
export class Checks {
  /** @type {LevelSurvey | null} */
  survey = null;
  /** @type {Hint | null} */
  verdict = null;
  /**
   * The squares that make the start dead.
   * @type {number[]}
   */
  culprits = [];
  /** @type {string | null} */
  failure = null;
  seconds = USUAL_SECONDS;
  #request = new AbortController();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {string[]} rows */
  async run(rows, seconds = USUAL_SECONDS) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    Object.assign(this, { survey: null, verdict: null, culprits: [], failure: null, seconds });
    this.#changed();
    try {
      this.survey = await job("survey", { rows }, { signal });
      this.#changed();
      if (this.survey.error) return;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      const level = rows.join("\n");
      this.verdict = await job("hint", { level, time_limit: seconds }, { signal });
      this.#changed();
      if (this.verdict.status !== "unsolvable") return;
      this.culprits = (await job("coach", { level, time_limit: 0.2 }, { signal })).culprits;
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    this.#changed();
  }
}
