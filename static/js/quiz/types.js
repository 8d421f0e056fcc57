// A question and its answer, as server/workers/worker/quiz.py and server/rooms/poll.py make them.

/** @typedef {Omit<import("../net/types.js").Node, "f">} Candidate */

/**
 * @typedef {{kind: "next", rows: string[], algorithm: string, step: number, weight: number,
 *   options: Candidate[]} | {kind: "dead", rows: string[], options: string[]}} Question
 */

/**
 * @typedef {object} Answer
 * @property {number} option
 * @property {string} reason
 * @property {(number | null)[]} [f] of each candidate
 * @property {number[]} [culprits] of a dead position, if a rule proves it
 */

/**
 * @typedef {object} Poll
 * @property {string} id
 * @property {Question} question
 * @property {number[]} tally votes for each option
 * @property {Answer | null} answer null until it is revealed
 */

export {};
