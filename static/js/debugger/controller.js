/** What can be done in the debugger. All that it knows is `session.debugging` and the frame. */

import { OfflineError } from "../net/errors.js";
import { warn } from "../ui/messages.js";
import { beatsOf, beatWith } from "./beats.js";
import { breakpointOf, isBreakpoint, read } from "./breakpoint.js";

/** @import { Debugging, Frame, Sighting } from "../net/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { State } from "../session/state.js" */

export class Controller {
  /** The "why not?" that the server is working on, by its position and step. */
  #asking = "";
  #questions = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The panel is mounted only once there is one. */
  get frame() {
    return /** @type {Frame} */ (this.#session.frame);
  }

  get breakpoint() {
    return breakpointOf(this.#session, this.frame.snapshot.node);
  }

  /** Whether the search is on its way to a breakpoint. */
  get pursuing() {
    const { running, jump } = this.#session.state;
    return running && isBreakpoint(jump);
  }

  /** How the run to the breakpoint ended, while the search is still there. */
  get hit() {
    const { hit } = this.#session.debugging;
    const here = hit?.at === this.frame.resume_at && this.resting;
    return here && hit.breakpoint === this.breakpoint ? hit : null;
  }

  /** What belongs on the stage. A stop or an answer is about one step, and goes with it. */
  get showing() {
    const { showing, at } = this.#session.debugging;
    if (!this.resting) return "";
    if (showing === "stop") return this.hit ? showing : "";
    return showing === "answer" && at !== this.frame.resume_at ? "" : showing;
  }

  get beats() {
    return beatsOf(this.#session, this.frame.snapshot);
  }

  /** The index of the beat that shows. A step that was come to in another way starts afresh. */
  get beat() {
    const { at, beat, node } = this.#session.debugging;
    const { beats } = this;
    if (this.showing === "stop") return beatWith(beats, this.hit?.node ?? null);
    if (at !== this.frame.resume_at) return 0;
    if (node !== null) return beatWith(beats, node);
    return Math.max(0, Math.min(beat < 0 ? beats.length + beat : beat, beats.length - 1));
  }

  /** Takes note of how a run has ended, and keeps the server working on what is wanted. */
  follow() {
    const { run, debugging } = this.#session;
    const { hit, resume_at: at } = this.frame;
    if (run.following) return;
    if (hit && this.resting && JSON.stringify(hit) !== JSON.stringify(debugging.hit)) {
      this.#change({ hit, showing: "stop" });
    }
    if (this.showing === "stop" && this.hit?.node === null && this.#isPosition) this.askWhyNot();
    const wanted = this.showing === "answer" && !this.#session.debugging.answer;
    this.#ask(wanted && !this.frame.stalled ? `${at} ${this.breakpoint}` : "");
  }

  /** The tab has closed. */
  leave() {
    this.#ask("");
  }

  /** @param {string} breakpoint */
  setBreakpoint(breakpoint, { draw = false } = {}) {
    const showing = draw ? "drawing" : this.#session.debugging.showing === "walk" ? "walk" : "";
    const { jump, running } = this.#session.state;
    const halt = isBreakpoint(jump) || (draw && running);
    this.#change({ breakpoint, showing }, halt ? { jump: null, running: false } : {});
  }

  /** A search that has ended starts again. */
  runUntil({ fromStart = Boolean(this.frame.result) } = {}) {
    const { breakpoint } = this;
    const course = { jump: breakpoint, running: true, step: fromStart ? 0 : undefined };
    this.#change({ breakpoint, showing: "stop", hit: null }, course);
  }

  cancel() {
    this.#session.set({ jump: null, running: false });
  }

  askWhyNot() {
    if (!this.resting) return;
    const { resume_at: at } = this.frame;
    // A room's search answers only its presenter, so a viewer leaves it for one of their own.
    const step = this.#session.run.following ? at : undefined;
    this.#change({ showing: "answer", at, answer: null }, { step });
  }

  /** @param {Sighting} sighting */
  goTo({ step, node }) {
    this.#change({ showing: "walk", at: step, node: node.id }, { step });
  }

  startWalking() {
    const beat = this.showing === "stop" ? this.beat : 0;
    const pause = this.#session.state.running ? { running: false } : {};
    this.#change({ showing: "walk", at: this.frame.resume_at, beat, node: null }, pause);
  }

  /** @param {number} delta 1 or -1. Past either end of an expansion, it takes a step. */
  walk(delta) {
    const { debugging, state } = this.#session;
    const at = this.frame.resume_at;
    if (state.step !== at && state.step === debugging.at) {
      // The step has not come yet, and the press must not be lost.
      const beat = debugging.beat + delta;
      return beat < 0 === debugging.beat < 0 ? this.#change({ beat }) : undefined;
    }
    const beat = this.beat + delta;
    if (beat >= 0 && beat < this.beats.length) return this.#change({ at, beat, node: null });
    if (delta > 0 ? this.frame.result : at === 0) return;
    const step = at + delta;
    this.#change({ at: step, beat: delta > 0 ? 0 : -1, node: null }, { step });
  }

  /** Gives the stage back to the search. */
  close() {
    this.#change({ showing: "" });
  }

  get resting() {
    const { state, atRest } = this.#session;
    return atRest && !state.running;
  }

  get #isPosition() {
    return read(this.breakpoint).kind === "position";
  }

  /**
   * @param {Partial<Debugging>} changes
   * @param {Partial<State>} others
   */
  #change(changes, others = {}) {
    const session = this.#session;
    const aside = { selected: null, pulling: false, finding: "" };
    session.set({
      debugging: { ...session.debugging, ...changes },
      ...(changes.showing && aside),
      ...others,
    });
  }

  /** @param {string} asking a newer question ends the work on the one before, even an empty one */
  async #ask(asking) {
    if (asking === this.#asking) return;
    this.#asking = asking;
    const session = this.#session;
    const [question, { generation }] = [++this.#questions, session];
    const current = () => question === this.#questions && generation === session.generation;
    try {
      const breakpoint = asking && this.breakpoint;
      const { value: answer } = await session.run.ask("why-not", { breakpoint });
      if (!asking || !current()) return;
      this.#asking = "";
      this.#change({ answer });
    } catch (error) {
      if (!asking || !current()) return;
      this.#asking = "";
      if (error instanceof OfflineError) return; // the next frame asks again
      warn(/** @type {Error} */ (error).message);
      this.close();
    }
  }
}
