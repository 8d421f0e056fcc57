/** The moves that a click or a drag stands for. They know the rules, and nothing of deadlocks. */

import { beside, LETTERS } from "../level/level.js";

/** @import { Letter, Level, Position } from "../level/level.js" */

/** @type {Record<Letter, Letter>} */
const BACK = { u: "d", d: "u", l: "r", r: "l" };

/**
 * The shortest walk to a square, or undefined if there is none.
 * @param {Level} level
 * @param {Position} position
 * @param {number} target
 */
export function walk(level, { boxes, player }, target) {
  const blocked = new Set(boxes);
  const open = (/** @type {number} */ square) => level.inside.has(square) && !blocked.has(square);
  return walks(level, player, [target], open).get(target);
}

/** @typedef {{squares: number[], letters: string}} Haul the box's squares, and the player's moves */

/**
 * Everywhere that one box can be pushed while the others stand still, in the fewest pushes.
 * @param {Level} level
 * @param {Position} position
 * @param {number} box
 * @returns {Map<number, Haul>}
 */
export function hauls(level, position, box) {
  const others = new Set(position.boxes.filter((other) => other !== box));
  const free = (/** @type {number} */ square) => level.inside.has(square) && !others.has(square);
  /** @type {Map<number, Haul>} */
  const found = new Map();
  const seen = new Set();
  let layer = [{ at: box, player: position.player, squares: [box], letters: "" }];
  while (layer.length > 0) {
    /** @type {typeof layer} */
    const next = [];
    for (const { at, player, squares, letters } of layer) {
      const ways = LETTERS.filter((letter) => free(beside(level, at, letter)));
      const sides = ways.map((letter) => beside(level, at, BACK[letter]));
      const approaches = walks(level, player, sides, (square) => free(square) && square !== at);
      ways.forEach((letter, index) => {
        const approach = approaches.get(sides[index]);
        if (approach === undefined) return;
        const to = beside(level, at, letter);
        const moves = letters + approach + letter;
        next.push({ at: to, player: at, squares: [...squares, to], letters: moves });
      });
    }
    next.sort((one, other) => one.letters.length - other.letters.length);
    layer = next.filter(({ at, player }) => {
      const state = `${at} ${player}`;
      return !seen.has(state) && seen.add(state);
    });
    for (const haul of layer) if (haul.at !== box && !found.has(haul.at)) found.set(haul.at, haul);
  }
  return found;
}

/**
 * Spreads only until the targets are found, which round a box is usually at once.
 * @param {Level} level
 * @param {number} from
 * @param {number[]} targets
 * @param {(square: number) => boolean} open
 */
function walks(level, from, targets, open) {
  const wanted = new Set(targets.filter(open));
  const found = new Map([[from, ""]]);
  for (const [square, letters] of found) {
    wanted.delete(square);
    if (wanted.size === 0) break;
    for (const letter of LETTERS) {
      const next = beside(level, square, letter);
      if (open(next) && !found.has(next)) found.set(next, letters + letter);
    }
  }
  return found;
}
