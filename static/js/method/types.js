// What a strong algorithm is doing. solver/search/insight.py explains the fields.

/** @typedef {"prove" | "plan" | "pack" | "loosen" | "approach" | "shorten"} Method */
/** @typedef {{boxes: number[], player: number}} Arrangement */
/** @typedef {{source: number, target: number, remark: string, vanishes: boolean}} BoxMove */
/** @typedef {{number: number, square: number, parks: boolean, done: boolean}} PlanStep */

/**
 * @typedef {object} FeatureSpace
 * @property {Record<string, number>} features
 * @property {string[]} axes
 * @property {{features: number[], nodes: number}[]} cells
 * @property {number} current
 * @property {Arrangement} best
 * @property {Record<string, number>} best_features
 * @property {boolean} improved
 */

/**
 * @typedef {object} Insight
 * @property {Method} method
 * @property {number} search
 * @property {boolean} backward
 * @property {Partial<Record<Method, number>>} steps_by_method
 * @property {BoxMove | null} arrival
 * @property {number[]} route
 * @property {BoxMove[]} moves
 * @property {FeatureSpace | null} space
 * @property {PlanStep[]} plan
 * @property {number[]} targets
 * @property {number[]} corrals
 * @property {number[]} forced
 * @property {[forward: number, backward: number]} frontiers
 * @property {Arrangement | null} other_end
 * @property {Arrangement | null} meeting
 * @property {number | null} best_pushes
 */

export {};
