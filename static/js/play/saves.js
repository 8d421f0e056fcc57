/** Games in progress and best solutions. docs/play.md describes the format. */

import { trimmed } from "../level/margin.js";
import { job } from "../net/http.js";
import { Shelf } from "../storage/shelf.js";
import { throttle } from "../ui/throttle.js";

/**
 * All moves are LURD in true case.
 * @typedef {object} Progress on one level
 * @property {string[]} rows
 * @property {string} title
 * @property {string[]} games unfinished, the latest first
 * @property {string | null} fewestPushes
 * @property {string | null} fewestMoves
 * @property {number} playedAt milliseconds since 1970
 * @property {{after: string, moves: string}} [undone] what Redo would play, and from which game
 */

/** @typedef {{rows: string[], title: string}} Titled */

/** @type {Shelf<Progress>} */
const shelf = new Shelf("games", 1);
/**
 * What storage refused. It can still be exported, and goes in with the next write that works.
 * @type {Map<string, Progress>}
 */
const unstored = new Map();

/** @param {string} lurd */
export function pushesIn(lurd) {
  return lurd.replace(/[lurd]/g, "").length;
}

/**
 * @param {Titled} level
 * @returns {Progress}
 */
function blank({ rows, title }) {
  return { rows, title, games: [], fewestPushes: null, fewestMoves: null, playedAt: 0 };
}

/** @param {Progress} progress */
function solutionsOf({ fewestPushes, fewestMoves }) {
  return [...new Set([fewestPushes ?? [], fewestMoves ?? []].flat())];
}

/**
 * A solution takes a place only by being strictly better; the other count breaks a tie.
 * @param {Progress} progress
 * @param {string[]} solutions
 * @param {string[]} games
 * @returns {Progress}
 */
function merged(progress, solutions, games = []) {
  const all = [...solutionsOf(progress), ...solutions];
  /** @type {(one: string, other: string) => number[]} */
  const gaps = (one, other) => [pushesIn(one) - pushesIn(other), one.length - other.length];
  /** @param {number} first which count decides */
  const best = (first) =>
    all.toSorted((one, other) => gaps(one, other)[first] || gaps(one, other)[1 - first])[0] ?? null;
  const unfinished = [...new Set([...progress.games, ...games])];
  return { ...progress, games: unfinished, fewestPushes: best(0), fewestMoves: best(1) };
}

/**
 * @param {Progress | undefined} stored
 * @param {Titled} level
 */
function withUnstored(stored, level) {
  const extra = unstored.get(level.rows.join("\n"));
  if (!stored || !extra) return stored ?? extra ?? blank(level);
  return merged(stored, solutionsOf(extra), extra.games);
}

/** Every level that has been played, the latest first, and why some may be missing. */
export async function listProgress() {
  const { entries, notice } = await shelf.list().catch((/** @type {Error} */ error) => {
    return { entries: [], notice: error.message };
  });
  const all = [...new Map([...unstored, ...entries]).values()];
  const levels = all.map((progress) => withUnstored(progress, progress));
  return { levels: levels.sort((one, other) => other.playedAt - one.playedAt), notice };
}

/** @param {Progress[]} played */
export function exportProgress(played) {
  const levels = played.map((progress) => {
    const { rows, title, games } = progress;
    return { rows, title, solutions: [...solutionsOf(progress), ...games] };
  });
  return job("write", { title: "Sokoscope games", levels });
}

/**
 * Adds to what is stored, and takes nothing away but solutions that are beaten.
 * @param {Blob} file
 */
export async function importProgress(file) {
  const { levels, skipped } = await job("read-games", file);
  let changed = 0;
  for (const { rows, title, solutions, games } of levels) {
    const empty = blank({ rows: trimmed(rows), title });
    await shelf.update(empty.rows.join("\n"), (old = empty) => {
      const now = merged(old, solutions, games);
      if (JSON.stringify(now) !== JSON.stringify(old)) changed += 1;
      return now;
    });
  }
  return { found: levels.length, changed, skipped };
}

/**
 * One tab's hold on a level's progress. It replaces only the game that it last read or wrote, so
 * a game that another tab has moved on stays beside it.
 */
export class SaveSlot {
  /** The game as this tab has it now. */
  game = "";
  /** @type {Set<string>} */
  #outdated = new Set();
  /** @type {Set<string>} */
  #solutions = new Set();
  /** Games that this one may pass through without taking their place. */
  #spared = new Set();
  /** @type {Pick<Progress, "undone">} */
  #redo = {};
  #level;
  #changed;

  /**
   * @param {Titled} level
   * @param {(problem?: Error) => void} changed
   */
  constructor(level, changed) {
    this.#level = level;
    this.#changed = changed;
    this.progress = withUnstored(undefined, level);
  }

  get #key() {
    return this.#level.rows.join("\n");
  }

  get otherGames() {
    return this.progress.games.filter((game) => game !== this.game && !this.#outdated.has(game));
  }

  async load() {
    try {
      this.progress = withUnstored(await shelf.get(this.#key), this.#level);
      this.#changed();
    } catch (error) {
      this.#changed(/** @type {Error} */ (error));
    }
  }

  /**
   * @param {string} lurd
   * @param {boolean} solved
   * @param {string} undone
   */
  save(lurd, solved, undone) {
    this.#redo = { undone: undone ? { after: lurd, moves: undone } : undefined };
    if (solved) this.#solutions.add(lurd);
    if (this.otherGames.includes(lurd)) this.#spared.add(lurd);
    if (!this.#spared.has(this.game)) this.#outdated.add(this.game);
    this.game = solved ? "" : lurd;
    this.#write();
  }

  /** Lets go of the game, which stays stored beside the next. */
  setAside() {
    this.progress = merged(this.progress, [], this.game ? [this.game] : []);
    this.game = "";
  }

  /** @param {string} game a stored one, which the moves from now on replace */
  takeUp(game) {
    this.#spared.delete(game);
    this.game = game;
  }

  /** @param {string} game */
  discard(game) {
    this.#spared.delete(game);
    this.#outdated.add(game);
    this.#write();
  }

  #write = throttle(async () => {
    const { game } = this;
    const redo = this.#redo;
    const outdated = [...this.#outdated];
    const solutions = [...this.#solutions];
    /** @param {Progress | undefined} stored */
    const change = (stored) => {
      const old = withUnstored(stored, this.#level);
      const games = [game, ...old.games.filter((other) => !outdated.includes(other))];
      const title = this.#level.title || old.title;
      const now = { ...old, ...redo, title, games: games.filter(Boolean), playedAt: Date.now() };
      this.progress = merged(now, solutions);
      const worthKeeping = now.games.length > 0 || now.undone || this.progress.fewestPushes;
      return worthKeeping ? this.progress : undefined;
    };
    let problem;
    try {
      await shelf.update(this.#key, change);
      unstored.delete(this.#key);
      for (const written of outdated) if (written !== game) this.#outdated.delete(written);
      if (game === this.game) this.#outdated.delete(game);
    } catch (error) {
      problem = /** @type {Error} */ (error);
      change(this.progress);
      unstored.set(this.#key, this.progress);
    }
    this.#changed(problem);
  });
}
