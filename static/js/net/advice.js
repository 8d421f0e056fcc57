// Hints, the coach and the analysis. A level is its rows joined by "\n", moves are LURD letters,
// and a square is `row * width + column`. Each call rejects with a ServerError, which for an
// invalid level has a row and a column. Aborting the signal stops the work in the server.

import { job } from "./http.js";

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
 */
export function askHint(request, options) {
  return job("hint", request, options);
}

/**
 * Whether a game can still be won and, if not, why and since when.
 * @param {object} request
 * @param {string} request.level
 * @param {string} [request.moves] played so far
 * @param {number} [request.known_solvable] how many of the moves are already proved harmless
 * @param {number} [request.time_limit] seconds: 2 by default, 60 at most
 * @param {{signal?: AbortSignal}} [options]
 */
export function askCoach(request, options) {
  return job("coach", request, options);
}

/**
 * @param {object} request
 * @param {string} request.level
 * @param {number} [request.time_limit] seconds: 5 by default, 60 at most
 * @param {{signal?: AbortSignal}} [options]
 */
export function askAnalysis(request, options) {
  return job("analyze", request, options);
}
