/** The tabs beside the board. To add one, write its `mount` and give it a row here. */

import { mountAnalysis } from "../../analysis/panel.js";
import { mountLayers } from "../../layers/panel.js";
import { mountMethod } from "../../method/panel.js";
import { mountTree } from "../../tree/panel.js";
import { mountFrontier } from "./frontier.js";
import { mountSolution } from "./solution.js";
import { mountSuccessors } from "./successors.js";

/** @import { Frame } from "../../net/types.js" */
/** @import { Session } from "../session.js" */

/**
 * @typedef {object} Panel
 * @property {(frame: Frame) => unknown} update called only while the panel shows: when its tab
 *   opens, and when the frame or the selection changes. If it returns a promise, the next call
 *   waits for it, and while the search races calls are spaced out. The last is never lost.
 * @property {() => void} [hide] its tab was closed, or its search was replaced
 */

/**
 * `mount` fills `element` when the tab first opens for a search; each search gets a new element,
 * which is a scrolling flex column of fixed height. A panel reads `session.level`, `.layout`,
 * `.settings`, `.algorithm`, `.racing` and `.selected`, and may call `session.ask(question)`,
 * `.select(id)`, `.showOverlay(layer)`, `.showScene(scene)` and `.set(state)`. The overlay
 * and the scene are cleared when its tab closes.
 * @typedef {object} PanelEntry
 * @property {string} id
 * @property {string} label
 * @property {boolean} [staysOpen] the solution player does not take its place when a search solves
 * @property {"textbook" | "strong"} [only] the kind of algorithm that it can show, if not both
 * @property {(element: HTMLElement, session: Session) => Panel} mount
 */

/** @type {PanelEntry[]} */
export const PANELS = [
  { id: "method", label: "Method", mount: mountMethod, only: "strong" },
  { id: "successors", label: "Successors", mount: mountSuccessors, only: "textbook" },
  { id: "frontier", label: "Frontier", mount: mountFrontier, only: "textbook" },
  { id: "tree", label: "Tree", mount: mountTree, staysOpen: true, only: "textbook" },
  { id: "layers", label: "Layers", mount: mountLayers, staysOpen: true, only: "textbook" },
  { id: "analysis", label: "Analysis", mount: mountAnalysis, staysOpen: true },
  { id: "solution", label: "Solution", mount: mountSolution },
];
