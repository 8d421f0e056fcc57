/** Plays what server/export/recording.py recorded, with the interface of a Run. */

import { restingState } from "../net/frames.js";

/** @import { Answers, Frame, Landmark, NodeDetail, Opened, Sample, SearchName, Speed, Statistics, TreeChunk } from "../net/types.js" */

/**
 * @typedef {Pick<Frame, "snapshot" | "routes" | "why" | "seconds" | "memory" | "solution" | "result">
 *   & {sample: Sample, frontier: number[], tree_size: number, statistics: Statistics}} Moment
 */

/**
 * @typedef {object} Recorded
 * @property {SearchName} search
 * @property {string} title
 * @property {Opened} opened
 * @property {Moment[]} moments one for each step from 0, and then the end of the search
 * @property {Record<number, NodeDetail>} nodes
 * @property {TreeChunk} tree
 * @property {Sample[]} history of the whole search
 * @property {number[]} solution_path
 * @property {Partial<Record<Landmark, number[]>>} landmarks the steps at which each jump stops
 * @property {Answers["referee"]} ruling which only a search that is not ours is asked for
 * @property {number} [step] the moment at which the page opens
 * @property {string} [shortfall] what the limits of the page's export cost the search
 */

const FASTEST = 2000;
const FRAMES_A_SECOND = 30;
const MOST_SAMPLES = 256;

/** @param {string} base64 of gzipped JSON */
export async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return /** @type {Recorded} */ (await new Response(json).json());
}

/** Its timeline counts moments, so the end is one notch after the last recorded step. */
export class Recording extends EventTarget {
  #recorded;
  #moments;
  #at = 0;
  #sequence = 0;
  /** Steps a second; 0 while paused. */
  #rate = 0;
  #timer = 0;

  /** @param {Recorded} recorded */
  constructor(recorded) {
    super();
    this.#recorded = recorded;
    this.#moments = recorded.moments;
  }

  /** @param {SearchName} _search it holds only one */
  async open(_search, step = 0) {
    setTimeout(() => this.seek(step)); // frames follow the answer
    return this.#recorded.opened;
  }

  close() {
    clearInterval(this.#timer);
    this.#rate = 0;
  }

  /** @param {Speed} speed */
  play(speed) {
    const wasPaused = this.#rate === 0;
    this.close();
    this.#rate = speed === "max" ? FASTEST : Math.min(speed, FASTEST);
    const ticks = Math.min(this.#rate, FRAMES_A_SECOND);
    let exact = this.#at;
    const tick = () => {
      exact += this.#rate / ticks;
      this.#show(Math.floor(exact));
    };
    this.#timer = setInterval(tick, 1000 / ticks);
    if (wasPaused) tick();
  }

  pause() {
    this.seek(this.#at);
  }

  /** @param {number} delta */
  advance(delta) {
    this.seek(this.#at + delta);
  }

  /** @param {number} step */
  seek(step) {
    this.close();
    this.#show(step);
  }

  /** @param {Landmark} to */
  jump(to) {
    this.seek(this.#recorded.landmarks[to]?.find((step) => step > this.#at) ?? Infinity);
  }

  /**
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {{id?: number, first?: number, limit?: number}} [parameters]
   * @returns {Promise<{step: number, value: Answers[Question]}>}
   */
  async ask(question, { id = -1, first = 0, limit = 0 } = {}) {
    const { snapshot, frontier, statistics, result } = this.#moments[this.#at];
    const { nodes, solution_path } = this.#recorded;
    /** @type {{[Name in keyof Answers]?: () => Answers[Name]}} */
    const answers = {
      frontier: () => frontier.slice(0, limit).flatMap((waiting) => nodes[waiting]?.node ?? []),
      inspect: () => this.#inspect(id),
      tree: () => this.#tree(first, limit),
      statistics: () => statistics,
      referee: () => this.#recorded.ruling,
      "solution-path": () => (result ? solution_path : []),
    };
    const answer = answers[question];
    if (!answer) throw new Error("A recording cannot answer that.");
    return { step: snapshot.step, value: answer() };
  }

  /** @param {number} id */
  #inspect(id) {
    const detail = this.#recorded.nodes[id];
    const expansion = this.#moments
      .slice(1, this.#at + 1)
      .find(({ snapshot }) => snapshot.node.id === id && snapshot.status !== "solved");
    return detail ? { ...detail, expanded_at: expansion?.snapshot.step ?? null } : null;
  }

  /**
   * @param {number} first
   * @param {number} limit
   * @returns {TreeChunk}
   */
  #tree(first, limit) {
    const { tree } = this.#recorded;
    const size = this.#moments[this.#at].tree_size;
    const available = Math.min(size, tree.available);
    const end = Math.min(first + limit, available);
    return {
      first,
      parent: tree.parent.slice(first, end),
      step: tree.step.slice(first, end),
      verdict: tree.verdict.slice(first, end),
      f: tree.f.slice(first, end),
      thresholds: tree.thresholds.filter(([id]) => id < available),
      available,
      truncated: size > available || (tree.truncated && size === available),
    };
  }

  /** @param {number} index */
  #show(index) {
    this.#at = Math.min(Math.max(index, 0), this.#moments.length - 1);
    const { sample, frontier, tree_size, statistics, ...picture } = this.#moments[this.#at];
    if (this.#at === this.#moments.length - 1) this.close();
    /** @type {Frame} */
    const frame = {
      run: 0,
      sequence: ++this.#sequence,
      state: this.#rate > 0 ? "running" : restingState(picture),
      obeyed: 0,
      warnings: [],
      length: null,
      live: false,
      waiting: false,
      offer: null,
      seeking: false,
      replayed: null,
      effort: null,
      going: this.#rate || null,
      hit: null,
      resume_at: this.#at,
      history: picture.result ? this.#recorded.history : this.#history(),
      rate: this.#rate,
      ...picture,
    };
    this.dispatchEvent(new CustomEvent("frame", { detail: frame }));
  }

  #history() {
    const gap = 2 ** Math.max(0, Math.ceil(Math.log2(this.#at / MOST_SAMPLES)));
    return this.#moments
      .filter((_, index) => index === this.#at || (index < this.#at && index % gap === 0))
      .map(({ sample }) => sample);
  }
}
