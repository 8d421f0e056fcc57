// What the server sends of a room. server/rooms/ makes it.

/** @import { Frame, Opened, Speed } from "../net/types.js" */

/** @typedef {{title?: string, text?: string}} Caption plain text; a blank line parts paragraphs */

/**
 * @typedef {object} View what the presenter's explorer shows, beyond the search's frames
 * @property {string} title
 * @property {Speed} speed
 * @property {string} tab
 * @property {number | null} selected a node's id
 * @property {boolean} pulling whether the live squares are being found
 * @property {number | null} playhead of the solution player, in moves
 * @property {import("../explorer/session.js").Marks} marks
 * @property {number} run the one that it is about, which may reach a viewer before or after it
 */

/**
 * Each "room" message holds the parts that have changed.
 * @typedef {object} Parts
 * @property {"live" | "away" | "ended" | "expired" | "replaced"} [status]
 * @property {{level: string, opened: Opened}} [search]
 * @property {Frame} [frame]
 * @property {View} [view]
 * @property {Caption} [caption]
 * @property {string} [moves] that the presenter brought for the solution player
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
