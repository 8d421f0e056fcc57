/** The recorded search tree, and where each node stands. A node is its id. */

import { BOUNDS, boundOn, fateOf } from "../session/verdicts.js";

/** @import { Fate } from "../session/verdicts.js" */
/** @import { TreeChunk, Verdict } from "../net/types.js" */

/** @type {Verdict[]} any other in a chunk is the name of a pruning rule */
const UNPRUNED = ["new", "cheaper", "duplicate"];
/** @type {Fate[]} */
export const KINDS = [...UNPRUNED, "pruned", ...BOUNDS];
/** @typedef {Fate | "expanded"} Look a new or cheaper node looks so only while it waits */
/** @type {Look[]} */
export const LOOKS = [...KINDS, "expanded"];
/** The share of the width that goes to gaps between rounds, so that small ones can be seen. */
const GAPS = 0.6;

/**
 * Leaves stand one unit apart, and a parent over the middle of its leaves. An entry never
 * changes, so stepping back only lowers `count`, and nothing is fetched twice.
 */
export class Tree {
  /** @type {number[]} */
  parent = [];
  /** @type {number[]} */
  step = [];
  /** @type {string[]} */
  verdict = [];
  /** @type {(number | null)[]} */
  f = [];
  /**
   * Indexes into KINDS.
   * @type {number[]}
   */
  kind = [];
  /** Indexes into LOOKS, at the step shown. */
  look = new Uint8Array();
  /** How many nodes are drawn as in the frontier. */
  waiting = 0;
  /** Whether a cheaper node may have put another out of the frontier. */
  replaces = false;
  /** @type {number[]} */
  depth = [];
  /** The nodes that exist at the step shown. */
  count = 0;
  truncated = false;
  x = new Float64Array();
  leaves = new Int32Array();
  width = 1;
  deepest = 0;
  /** @type {{root: number, threshold: number | undefined, from: number, to: number}[]} */
  rounds = [];
  /** @type {Map<number, number>} for each node that gets dropped, the newest node at the time */
  #dropped = new Map();
  /** @type {number | null} that of the round of the last node held */
  #threshold = null;

  /**
   * @param {TreeChunk} chunk which starts at the first node not yet held
   * @param {import("../session/verdicts.js").Bounded} search
   */
  add(chunk, search) {
    const thresholds = new Map(chunk.thresholds);
    chunk.parent.forEach((parent, index) => {
      if (parent < 0) this.#threshold = thresholds.get(this.parent.length) ?? null;
      const [f, depth] = [chunk.f[index], parent < 0 ? 0 : this.depth[parent] + 1];
      const verdict = UNPRUNED.find((name) => name === chunk.verdict[index]) ?? "pruned";
      const fate = fateOf(verdict, boundOn({ f, depth }, this.#threshold, search));
      this.parent.push(parent);
      this.step.push(chunk.step[index]);
      this.verdict.push(chunk.verdict[index]);
      this.f.push(f);
      this.kind.push(KINDS.indexOf(fate));
      this.depth.push(depth);
    });
    for (const [id, newest] of chunk.dropped) this.#dropped.set(id, newest);
    this.count = Math.min(chunk.available, this.parent.length);
    this.truncated = chunk.truncated;
    this.#lay(thresholds);
    this.markFrontier();
  }

  /**
   * Without the engine's list, every kept leaf of the last round is taken to wait. That includes
   * one that had no successors, or that a cheaper node replaced.
   * @param {Set<number>} [frontier]
   */
  markFrontier(frontier) {
    const { count, parent, kind } = this;
    const [fresh, cheaper, expanded] = [
      LOOKS.indexOf("new"),
      LOOKS.indexOf("cheaper"),
      LOOKS.indexOf("expanded"),
    ];
    const lastRound = this.rounds.at(-1)?.root ?? 0;
    const isParent = new Uint8Array(count);
    this.look = new Uint8Array(count);
    this.waiting = 0;
    this.replaces = false;
    for (let id = count - 1; id >= 0; id--) {
      if (parent[id] >= 0) isParent[parent[id]] = 1;
      if ((this.#dropped.get(id) ?? count) < count) {
        this.look[id] = LOOKS.indexOf("dropped");
        continue;
      }
      const kept = kind[id] === fresh || kind[id] === cheaper;
      const waits = kept && (frontier?.has(id) ?? (id >= lastRound && !isParent[id]));
      this.look[id] = kept && !waits ? expanded : kind[id];
      this.waiting += Number(waits);
      this.replaces ||= kind[id] === cheaper;
    }
  }

  /** @param {number | undefined} id */
  has(id) {
    return id !== undefined && id >= 0 && id < this.count;
  }

  /**
   * From the node up to its start node; empty if it is not recorded.
   * @param {number | undefined} id
   */
  path(id) {
    const path = [];
    for (let at = id ?? -1; this.has(at); at = this.parent[at]) path.push(at);
    return path;
  }

  /**
   * The child with most below it, or -1.
   * @param {number} id
   */
  mainChild(id) {
    let best = this.parent.indexOf(id);
    if (!this.has(best)) return -1;
    for (let at = best; at < this.count && this.parent[at] === id; at++) {
      if (this.leaves[at] > this.leaves[best]) best = at;
    }
    return best;
  }

  /**
   * The next node at the same depth, or -1.
   * @param {number} id
   * @param {-1 | 1} side
   */
  neighbour(id, side) {
    return this.nearest((other) => {
      const distance = (this.x[other] - this.x[id]) * side;
      return this.depth[other] === this.depth[id] && distance > 0 ? distance : Infinity;
    });
  }

  /**
   * The node at the least distance under `within`, or -1.
   * @param {(id: number) => number} distance
   */
  nearest(distance, within = Infinity) {
    let [best, least] = [-1, within];
    for (let id = 0; id < this.count; id++) {
      const far = distance(id);
      if (far < least) [best, least] = [id, far];
    }
    return best;
  }

  /**
   * A parent's id is below its children's, so one pass each way lays everything out.
   * @param {Map<number, number>} thresholds
   */
  #lay(thresholds) {
    const { parent, count } = this;
    const leaves = new Int32Array(count);
    const roots = [];
    this.deepest = 0;
    for (let id = count - 1; id >= 0; id--) {
      leaves[id] ||= 1;
      if (parent[id] < 0) roots.push(id);
      else leaves[parent[id]] += leaves[id];
      this.deepest = Math.max(this.deepest, this.depth[id]);
    }
    const total = roots.reduce((sum, root) => sum + leaves[root], 0);
    const gap = roots.length > 1 ? Math.max(1, (GAPS * total) / roots.length) : 0;
    const x = new Float64Array(count);
    const free = new Float64Array(count);
    this.width = 0;
    this.rounds = roots.reverse().map((root) => {
      const from = this.width;
      free[root] = from + gap / 2;
      this.width += leaves[root] + gap;
      return { root, threshold: thresholds.get(root), from, to: this.width };
    });
    for (let id = 0; id < count; id++) {
      if (parent[id] >= 0) {
        free[id] = free[parent[id]];
        free[parent[id]] += leaves[id];
      }
      x[id] = free[id] + leaves[id] / 2;
    }
    this.x = x;
    this.leaves = leaves;
  }
}
