// What the server sends of a room. server/rooms/ makes it.

/** @import { Shortened, State, View } from "../session/state.js" */
/** @import { Frame, Opened } from "../net/types.js" */

/** @typedef {{title?: string, text?: string}} Caption plain text; a blank line parts paragraphs */

/**
 * What the presenter's explorer shows, beyond the search's frames. `run` is the one that it is
 * about, which may reach a viewer before or after it.
 * @typedef {View & Pick<State, "title" | "speed"> & {run: number}} SharedView
 */

/**
 * Each "room" message holds the parts that have changed.
 * @typedef {object} Parts
 * @property {"live" | "away" | "ended" | "expired" | "replaced"} [status]
 * @property {{level: string, opened: Opened}} [search]
 * @property {Frame} [frame]
 * @property {SharedView} [view]
 * @property {Caption} [caption]
 * @property {string} [moves] that the presenter brought for the solution player
 * @property {Shortened} [shortened]
 * @property {import("../quiz/types.js").Poll | null} [poll]
 * @property {number} [viewers] for the presenter only
 */

/**
 * @typedef {object} Hosted
 * @property {string} code
 * @property {string} secret
 * @property {string} life differs once the room has been opened anew
 * @property {string[]} origins where phones can reach the server; none if it is on loopback
 */

export {};
