// What the server sends. The fields are explained where they are made: solver/search/snapshot.py,
// solver/search/inspect/views.py and server/protocol.py. A square is row * width + column, from 0.

/**
 * @typedef {object} Settings
 * @property {string} algorithm
 * @property {string} search
 * @property {string} cost
 * @property {string} heuristic
 * @property {string} prune "all", "none", or rule names joined by commas
 * @property {string} state
 * @property {string} ties
 * @property {number} weight
 * @property {string} without names of techniques, joined by commas
 * @property {number} time_limit
 * @property {number} memory_limit
 * @property {number} node_limit
 * @property {number} depth_limit
 */

/**
 * What names a search. The same rows and settings always give the same steps.
 * @typedef {{rows: string[], title?: string, settings: Settings}} SearchName
 */

/**
 * @typedef {object} Node
 * @property {number} id
 * @property {number[]} boxes
 * @property {number} player
 * @property {number} depth
 * @property {number} g
 * @property {number | null} h
 * @property {number | null} f
 */

/** @typedef {"new" | "cheaper" | "duplicate" | "pruned"} Verdict */

/**
 * @typedef {object} Successor
 * @property {number} id
 * @property {number} source
 * @property {number} target
 * @property {"up" | "down" | "left" | "right"} direction
 * @property {boolean} pushed
 * @property {Verdict} verdict
 * @property {number} g
 * @property {number | null} h
 * @property {number | null} f
 * @property {number | null} twin
 * @property {string | null} rule
 * @property {number[]} culprits
 */

/**
 * @typedef {object} Counters
 * @property {number} expanded
 * @property {number} generated
 * @property {number} new
 * @property {number} cheaper
 * @property {number} duplicate
 * @property {Record<string, number>} pruned
 * @property {number} frontier
 * @property {number} stored
 */

/**
 * @typedef {object} Snapshot
 * @property {number} step
 * @property {"searching" | "solved" | "unsolvable" | "limit"} status
 * @property {string} algorithm
 * @property {number} weight
 * @property {number | null} threshold
 * @property {Node} node
 * @property {number[]} reachable
 * @property {Successor[]} successors
 * @property {Counters} counters
 * @property {number | null} lower_bound
 * @property {import("../method/types.js").Insight | null} insight
 */

/**
 * @typedef {object} Layout
 * @property {number[]} dead
 * @property {[square: number, from: number, pulls: number][]} pulls
 */

/**
 * @typedef {[step: number, frontier: number, f: number | null, lowerBound: number | null,
 *   memory: number]} Sample
 */

/**
 * @typedef {object} Route
 * @property {number} box
 * @property {number | null} goal
 * @property {number | null} cost
 * @property {number[]} path
 */

/**
 * @typedef {object} Result
 * @property {"solved" | "unsolvable" | "limit" | "invalid"} status
 * @property {boolean} optimal
 * @property {number | null} pushes
 * @property {number | null} moves
 * @property {string | null} lurd
 * @property {number | null} lower_bound
 * @property {number} expanded
 * @property {number} generated
 * @property {number} seconds
 * @property {string} message
 */

/** @typedef {"ready" | "running" | "paused" | "solved" | "unsolvable" | "limit"} RunState */

/** @typedef {number | "max"} Speed Expansions a second. */

/** @typedef {"next-f" | "next-pruning" | "end"} Landmark */

/** @typedef {Pick<Frame, "resume_at" | "going">} Course */

/**
 * @typedef {object} Frame
 * @property {number} run
 * @property {number} sequence
 * @property {number} obeyed
 * @property {RunState} state "running" during a long seek too, since pausing stops one
 * @property {boolean} seeking
 * @property {number} resume_at the step to open at to get this moment back
 * @property {Speed | Landmark | null} going how it goes on from there
 * @property {number | null} replayed how far a replay has come; the picture is from before it
 * @property {boolean} [stalled] the page's own note that the server is not answering
 * @property {Snapshot} snapshot
 * @property {Route[]} routes
 * @property {Sample[]} history
 * @property {number} rate expansions a second
 * @property {number} seconds
 * @property {number} memory bytes
 * @property {string | null} solution the best so far, as LURD
 * @property {Result | null} result
 */

/**
 * @typedef {object} Opened
 * @property {Layout} layout
 * @property {Settings} settings as the solver adjusted them
 */

/**
 * @typedef {object} NodeDetail
 * @property {Node} node
 * @property {number[]} reachable
 * @property {Route[]} routes
 * @property {string} lurd
 * @property {number | null} expanded_at
 */

/**
 * @typedef {object} TreeChunk
 * @property {number} first
 * @property {number[]} parent
 * @property {number[]} step
 * @property {string[]} verdict
 * @property {(number | null)[]} f
 * @property {[id: number, threshold: number][]} thresholds
 * @property {number} available
 * @property {boolean} truncated
 */

/**
 * @typedef {object} Statistics
 * @property {[depth: number, expanded: number, generated: number, kept: number][]} by_depth
 * @property {number} depth_bin
 * @property {[f: number, expanded: number][]} by_f
 * @property {number} f_bin
 * @property {[g: number, h: number, expanded: number][]} by_g_and_h
 * @property {number} g_bin
 * @property {number} h_bin
 * @property {[square: number, nodes: number][]} box_visits
 */

/**
 * The answer to each question that a run takes.
 * @typedef {{
 *   frontier: Node[],
 *   inspect: NodeDetail | null,
 *   tree: TreeChunk,
 *   statistics: Statistics,
 *   "solution-path": number[],
 *   "true-cost": Result | null,
 * }} Answers
 */

/**
 * @typedef {object} ListedLevel
 * @property {string} title
 * @property {string} description
 * @property {string} author
 * @property {string[]} notes
 * @property {string[]} rows
 * @property {number} boxes
 * @property {{message: string, row: number, column: number} | null} error
 * @property {string[]} warnings
 * @property {string[]} solutions
 */

/**
 * @typedef {object} Collection
 * @property {string} title
 * @property {string[]} notes
 * @property {string[]} warnings
 * @property {ListedLevel[]} levels
 */

/** @typedef {{id: string, title: string, count: number}} CollectionSummary */

/** @typedef {{text: string, warnings: string[]}} Written */

/**
 * @typedef {object} Verification
 * @property {boolean} solved
 * @property {string} message
 * @property {string | null} lurd null if the moves are unreadable or illegal
 * @property {number | null} pushes
 * @property {number | null} moves
 * @property {boolean | null} minimal
 * @property {string[]} warnings
 * @property {Fault | null} fault the first illegal move or push, and the legal moves before it
 */

/**
 * @typedef {object} Fault
 * @property {string} before
 * @property {number} row
 * @property {number} column
 * @property {"up" | "down" | "left" | "right"} direction
 */

/**
 * What each job returns.
 * @typedef {{
 *   read: Collection,
 *   "read-text": import("../library/symbols.js").Drawing & {moves: boolean},
 *   translate: {text: string, collection: Collection},
 *   survey: import("./games.js").Survey,
 *   "read-games": import("./games.js").ReadGames,
 *   list: Collection,
 *   write: Written,
 *   convert: Written,
 *   qr: {image: string},
 *   verify: Verification,
 *   check: import("../plugins/check.js").Report,
 *   export: {html: string, cut_after: number | null, shortfall: string},
 *   gif: {gif: string},
 *   hint: import("./advice.js").Hint,
 *   coach: import("./advice.js").Review,
 *   analyze: import("./advice.js").Analysis,
 * }} Jobs
 */

export {};
