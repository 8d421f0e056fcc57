/** All that the explorer shows, and all that can be done to it. Its parts share one Session. */

import { parseLevel } from "../level/level.js";
import { bootstrap, choice } from "../ui/bootstrap.js";
import { warn } from "../ui/messages.js";

/** @import { OptionalLayer } from "../board/painter.js" */
/** @import { Run } from "../net/run.js" */
/** @import { Frame, Layout, Node, NodeDetail, Settings, Speed } from "../net/types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * Where frames come from: a Run, or anything that acts as one, such as a recording.
 * @typedef {Pick<Run, "open" | "close" | "play" | "pause" | "advance" | "seek" | "jump" | "ask"
 *   | "addEventListener">} Source
 */

/**
 * @typedef {object} Moment what a link holds
 * @property {string[]} rows
 * @property {string} title
 * @property {Settings} settings
 * @property {number} step
 * @property {string} [moves] LURD for the solution player
 */

/**
 * Something for the stage to show. The stage redraws `caption` and `actions` only when they are
 * other arrays than before, so an animation should keep them.
 * @typedef {object} Scene
 * @property {Child[]} caption if empty, the search's result stands in its place
 * @property {OptionalLayer[]} layers
 * @property {HTMLElement[]} [actions]
 * @property {Node} [node] whose g, h and f stand beside the board
 * @property {number} [reachable] how many reachable squares the layers draw
 * @property {number} [dead] how many dead squares they draw
 * @property {import("../method/types.js").Method} [method] whose marks they draw
 * @property {(delta: number) => void} [advance] what a swipe steps, if not the search
 * @property {{moves: number, seek: (moves: number) => void, toggle: () => void}} [player] of its moves
 */

/**
 * What a lesson leaves out of the picture, and the squares that it points at.
 * @typedef {{hide: string[], highlight: number[]}} Marks
 */

/** @type {Marks} */
export const NO_MARKS = { hide: [], highlight: [] };

/** Above this many steps a second, nobody can read about each one. */
const READABLE_SPEED = 10;

/**
 * Fires "open" when a search replaces another, "change" when its frame or the selection changes,
 * and "scene" when only the board does.
 */
export class Session extends EventTarget {
  level = parseLevel([]);
  title = "";
  /** As asked for. */
  requested = /** @type {Settings} */ (bootstrap.defaults);
  /** As the engine adjusted them. */
  settings = this.requested;
  /** @type {Layout} */
  layout = { dead: [], pulls: [] };
  /** @type {Frame | null} */
  frame = null;
  /** @type {{message: string, row?: number, column?: number} | null} */
  error = null;
  /** @type {Speed} */
  speed = 2;
  /** Steps since the frame before. */
  stride = 0;
  /** The user's own moves for the solution player. */
  moves = "";
  /** @type {(NodeDetail & {step: number}) | null} */
  selected = null;
  /**
   * The id of the successor under the pointer.
   * @type {number | null}
   */
  pointed = null;
  /** @type {Scene | null} */
  scene = null;
  /** @type {OptionalLayer} */
  overlay = null;
  marks = NO_MARKS;
  /** Counts the searches opened, so that a late answer about an earlier one can be told. */
  generation = 0;
  #selections = 0;

  /** @param {Source} run */
  constructor(run) {
    super();
    this.run = run;
    run.addEventListener("frame", (event) => this.#receive(detail(event)));
    run.addEventListener("failure", (event) => warn(detail(event).message));
  }

  /** The registry's entry for the algorithm at work. */
  get algorithm() {
    return choice("algorithm", this.frame?.snapshot.algorithm ?? this.settings.algorithm);
  }

  get running() {
    return this.frame?.state === "running";
  }

  /** Whether steps go by too fast to be told one at a time. */
  get racing() {
    const fast = this.speed === "max" || this.speed > READABLE_SPEED;
    return this.running && (fast || Boolean(this.frame?.seeking));
  }

  /** @param {Moment} moment */
  async open(moment) {
    const generation = this.#begin(moment, null);
    const { rows, settings, step } = moment;
    try {
      const opened = await this.run.open({ level: rows.join("\n"), settings, step });
      if (generation !== this.generation) return;
      this.layout = opened.layout;
      this.settings = opened.settings;
    } catch (error) {
      if (generation !== this.generation) return;
      this.error = /** @type {Error} */ (error);
    }
    this.#emit("change");
  }

  /**
   * Shows a level that cannot even be sent to the engine.
   * @param {Moment} moment
   * @param {{message: string}} error
   */
  refuse(moment, error) {
    this.run.close();
    this.#begin(moment, error);
  }

  /** Runs or pauses. A search that has ended starts again. */
  toggle() {
    if (this.running) return this.run.pause();
    if (this.frame?.result) this.run.seek(0);
    this.run.play(this.speed);
  }

  /** @param {Speed} speed */
  setSpeed(speed) {
    this.speed = speed;
    if (this.running && !this.frame?.seeking) this.run.play(speed);
    this.#emit("change");
  }

  /**
   * Asks the run. Resolves to null if there is no answer, or if another search has been opened.
   * @template {Parameters<Source["ask"]>[0]} Question
   * @param {Question} question
   * @param {Parameters<Source["ask"]>[1]} [parameters]
   */
  async ask(question, parameters) {
    const { generation } = this;
    const answer = await this.run.ask(question, parameters).catch(() => null);
    return generation === this.generation ? answer : null;
  }

  /**
   * Pauses and shows a node with the path to it, until the search moves on.
   * @param {number | null} id null goes back to the search
   * @param {{quietly?: boolean}} options for a choice that was not the user's
   */
  async select(id, { quietly = false } = {}) {
    const [selection, generation] = [++this.#selections, this.generation];
    if (id !== null && this.running) this.run.pause();
    const answer = id === null ? null : await this.ask("inspect", { id });
    if (selection !== this.#selections || generation !== this.generation) return;
    if (id !== null && !answer?.value && !quietly) warn(`The search no longer holds node ${id}.`);
    this.selected = answer?.value ? { ...answer.value, step: answer.step } : null;
    this.#emit("change");
  }

  /** @param {number | null} id of a successor of the shown node */
  point(id) {
    this.pointed = id;
    this.#emit("scene");
  }

  /** @param {Marks} marks they last until others are given */
  mark(marks) {
    this.marks = marks;
    this.#emit("scene");
  }

  /**
   * @template T
   * @param {string} part of the board
   * @param {T[]} items what it draws
   */
  unlessHidden(part, items) {
    return this.marks.hide.includes(part) ? [] : items;
  }

  /** @param {Scene | null} scene takes the search's place on the stage */
  showScene(scene) {
    this.scene = scene;
    this.#emit("scene");
  }

  /** @param {OptionalLayer} layer goes on the search's board, over the floor */
  showOverlay(layer) {
    this.overlay = layer;
    this.#emit("scene");
  }

  /**
   * @param {Moment} moment
   * @param {Session["error"]} error
   */
  #begin({ rows, title, settings, moves = "" }, error) {
    this.level = parseLevel(rows);
    this.title = title;
    this.moves = moves;
    this.error = error;
    this.requested = this.settings = settings;
    this.layout = { dead: [], pulls: [] };
    this.frame = this.selected = this.pointed = this.scene = this.overlay = null;
    this.generation += 1;
    this.#emit("open");
    this.#emit("change");
    return this.generation;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const { step } = frame.snapshot;
    this.stride = step - (this.frame?.snapshot.step ?? 0);
    if (this.stride !== 0) this.pointed = null;
    const moved =
      this.selected?.step !== step || frame.snapshot.status !== this.frame?.snapshot.status;
    if (moved) this.selected = null;
    this.frame = frame;
    this.#emit("change");
  }

  /** @param {"open" | "change" | "scene"} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}

/** @param {Event} event */
function detail(event) {
  return /** @type {CustomEvent} */ (event).detail;
}
