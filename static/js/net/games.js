// What the jobs in server/jobs/games.py take and answer.

/**
 * job("survey", {rows}). A square is `row * width + column`.
 * @typedef {object} Survey
 * @property {{message: string, row?: number, column?: number} | null} error
 * @property {number[]} dead
 * @property {number[]} sealed loose boxes and empty goals that are walled off from the player
 */

/**
 * job("read-games", file): the levels that come with moves, all of them replayed.
 * @typedef {object} ReadGames
 * @property {{rows: string[], title: string, solutions: string[], games: string[]}[]} levels
 * @property {number} skipped how many solutions and games could not be replayed
 */

export {};
