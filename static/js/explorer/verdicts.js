/** How each verdict looks, everywhere. */

import { choice } from "../ui/bootstrap.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Position } from "../level/level.js" */
/** @import { Successor, Verdict } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */

/** @type {Record<Verdict, {label: string, colour: string, icon: IconName}>} */
export const VERDICTS = {
  new: { label: "New", colour: "frontier", icon: "right" },
  cheaper: { label: "Cheaper", colour: "frontier", icon: "cheaper" },
  duplicate: { label: "Duplicate", colour: "duplicate", icon: "equal" },
  pruned: { label: "Pruned", colour: "pruned", icon: "close" },
};

/**
 * A new successor's arrow points the way that it went.
 * @param {Successor} successor
 */
export function verdictIcon({ verdict, direction }) {
  return verdict === "new" ? direction : VERDICTS[verdict].icon;
}

/** @param {Successor} successor */
export function verdictLabel(successor) {
  const { label, colour } = VERDICTS[successor.verdict];
  return el("b", { class: `is-${colour}` }, icon(verdictIcon(successor)), label);
}

/** @param {string | null} rule */
export function ruleOf(rule) {
  return choice("prune", rule ?? "deadlock");
}

/**
 * @param {Position} position
 * @param {Successor} successor
 * @returns {Position}
 */
export function positionAfter({ boxes }, { pushed, source, target }) {
  if (!pushed) return { boxes, player: target };
  return { boxes: boxes.map((box) => (box === source ? target : box)), player: source };
}
