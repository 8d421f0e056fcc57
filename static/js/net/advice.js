// Hints, the coach and the analysis. A level is its rows joined by "\n", moves are LURD letters,
// and a square is `row * width + column`. Each call rejects with a ServerError, which for an
// invalid level has a row and a column. Aborting the signal stops the work in the server.

import { job } from "./http.js";

/**
 * @typedef {object} Hint
 * @property {"solved" | "unsolvable" | "limit"} status `limit` is "not found in time", and says
 *   nothing about whether there is a solution
 * @property {string | null} lurd the moves up to and including the last push asked for
 * @property {{row: number, column: number, direction: "up" | "down" | "left" | "right"}[]} push_list
 *   the same pushes, by where the box stands, counted from 1
 * @property {boolean} optimal whether the whole solution is proved minimal for the chosen cost
 * @property {number | null} remaining_pushes of the whole solution, whatever the depth
 * @property {number | null} remaining_moves
 * @property {number | null} lower_bound proved, for the chosen cost
 * @property {string} message
 * @property {string} code
 * @property {Record<string, any>} values
 */

/**
 * The next pushes. With no moves, it also tells "solvable in N pushes" and the proved minimum.
 * @param {object} request
 * @param {string} request.level
 * @param {string} [request.moves] played so far
 * @param {number} [request.depth] how many pushes: 1 by default, and 0 for all of them
 * @param {"auto" | "optimal"} [request.algorithm] `optimal` gives a proved minimum or only a bound
 * @param {"pushes" | "moves"} [request.cost]
 * @param {number} [request.time_limit] seconds: 5 by default, 60 at most
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Hint>}
 */
export function askHint(request, options) {
  return job("hint", request, options);
}

/**
 * @typedef {object} Review
 * @property {"solved" | "alive" | "dead" | "unknown"} state
 * @property {string} message one sentence
 * @property {string | null} rule for `dead`: a name in `choices.prune`, or "search"
 * @property {number[]} culprits the guilty boxes and walls; none for "search"
 * @property {{moves: number, pushes: number, next_is_fatal: boolean} | null} last_solvable
 *   keep this many moves to stand in the last position that is proved solvable; null if none is
 */

/**
 * Whether a game can still be won and, if not, why and since when.
 * @param {object} request
 * @param {string} request.level
 * @param {string} [request.moves] played so far
 * @param {number} [request.known_solvable] how many of the moves are already proved harmless
 * @param {number} [request.time_limit] seconds: 2 by default, 60 at most
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Review>}
 */
export function askCoach(request, options) {
  return job("coach", request, options);
}

/**
 * @typedef {object} Difficulty
 * @property {number} score an estimate: the sum of the parts' points
 * @property {"easy" | "medium" | "hard"} label
 * @property {{name: string, label: string, value: number, points: number}[]} parts
 * @property {boolean} rough true if a count that it rests on was cut short
 */

/**
 * @typedef {object} Analysis
 * @property {"solved" | "unsolvable" | "limit"} status
 * @property {boolean} complete false if a limit cut any count short
 * @property {string} message
 * @property {number} dead_squares
 * @property {number} floor_squares
 * @property {number[]} states_per_depth only depths that were counted in full
 * @property {boolean} all_states whether those are all the depths that there are
 * @property {number[]} options_per_depth the mean number of legal pushes
 * @property {number | null} pushes of the solution
 * @property {boolean} optimal
 * @property {string | null} lurd
 * @property {{legal: number, unpruned: number, shortest: number | null}[]} options_along_solution
 * @property {string | null} optimal_solutions in digits, since it can outgrow a number
 * @property {Difficulty | null} difficulty
 */

/**
 * @param {object} request
 * @param {string} request.level
 * @param {number} [request.time_limit] seconds: 5 by default, 60 at most
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Analysis>}
 */
export function askAnalysis(request, options) {
  return job("analyze", request, options);
}
