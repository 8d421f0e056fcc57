/** Finds the first step at which two lanes differ. reasons.js says why. */

import { job } from "../net/http.js";
import { LOOKS } from "./lanes.js";
import { agreement, explain } from "./reasons.js";

/** @import { Trail, Snapshot } from "../net/types.js" */
/** @import { Pair } from "./lanes.js" */
/** @import { Runner } from "./runner.js" */

/**
 * @typedef {object} Parting
 * @property {Pair} pair
 * @property {number | null} step null if no difference was found
 * @property {string} sentence
 * @property {number[][]} squares to outline, for each of the pair
 */

/** Most lanes part at once, so it looks a little way first. The last is the server's limit. */
const REACHES = [200, 5000, 50_000];

/** @param {Pick<Runner, "search">} runner */
const nameOf = ({ search }) => ({ ...search, trace: search.trace ?? null });

/**
 * Of some pairs, the one that parts first. If none does, the first pair, with how far they agree.
 * @param {Pick<Runner, "search" | "opened">[]} runners
 * @param {Pair[]} pairs
 * @param {AbortSignal} [signal]
 * @returns {Promise<Parting>}
 */
export async function firstParting(runners, pairs, signal) {
  /** @type {Trail[]} */
  const trails = [];
  for (const step of REACHES) {
    const open = [...new Set(pairs.flat())].filter((lane) => !trails[lane]?.ended);
    await Promise.all(
      open.map(async (lane) => {
        trails[lane] = await job("trail", { search: nameOf(runners[lane]), step }, { signal });
      }),
    );
    const [first] = pairs
      .flatMap((pair) => {
        const difference = firstDifference(trails[pair[0]], trails[pair[1]]);
        return difference ? { pair, ...difference } : [];
      })
      .sort((one, other) => one.step - other.step);
    if (first) return describe(runners, trails, first, signal);
    if (!open.some((lane) => trails[lane].by_region.length === step)) break;
  }
  const [pair] = pairs;
  const sides = pair.map((lane) => ({ name: LOOKS[lane].label, trail: trails[lane] }));
  return { pair, step: null, sentence: agreement(sides[0], sides[1]), squares: [[], []] };
}

/**
 * Only what both lanes tell is compared. `taking` is whether it is in the node that they take.
 * @param {Trail} one
 * @param {Trail} other
 */
function firstDifference(one, other) {
  const exact = Boolean(one.by_square && other.by_square);
  const [ours, theirs] = [one, other].map((trail) => (exact && trail.by_square) || trail.by_region);
  for (let index = 0; index < Math.min(ours.length, theirs.length); index++) {
    const taking = ours[index] !== theirs[index];
    if (taking || (one.kept && other.kept && one.kept[index] !== other.kept[index]))
      return { step: index + 1, taking, exact };
  }
  return null;
}

/**
 * @param {Pick<Runner, "search" | "opened">[]} runners
 * @param {Trail[]} trails
 * @param {{pair: Pair, step: number, taking: boolean, exact: boolean}} difference
 * @param {AbortSignal} [signal]
 * @returns {Promise<Parting>}
 */
async function describe(runners, trails, { pair, step, taking, exact }, signal) {
  /** @param {Snapshot[]} rivals what the other lane takes, for each to look for in its frontier */
  const stances = (rivals) =>
    Promise.all(
      pair.map((lane, side) => {
        const { node, reachable = [] } = rivals[side] ?? {};
        const rival = node && { boxes: node.boxes, players: exact ? [node.player] : reachable };
        return job("stance", { search: nameOf(runners[lane]), step, rival }, { signal });
      }),
    );
  let found = await stances([]);
  if (taking) found = await stances([found[1].snapshot, found[0].snapshot]);
  const [one, other] = pair.map((lane, side) => {
    const { offer, settings } = runners[lane].opened;
    return { name: LOOKS[lane].label, trail: trails[lane], offer, settings, ...found[side] };
  });
  return { pair, step, ...explain(one, other, step, taking) };
}
