/** What the Method panel says before the first step. */

import { el } from "../ui/dom.js";
import { term } from "../ui/tooltip.js";

/** @type {Record<string, [term: string, verb: string, rest: string]>} */
const STAGES = {
  plan: ["plan", "Plan", " the order of the goals, by pulling the boxes off them."],
  pack: ["pack", "Pack", " the boxes in that order, a whole trip at each step."],
  sort: [
    "feature-space",
    "Sort",
    " positions into cells by their features, and give each cell turns.",
  ],
  "try-proof": ["prove", "Prove", " the minimum from both ends, if that is quick."],
  "take-turns": ["portfolio", "Take turns", " at several searches, until one finds a solution."],
  shorten: ["shorten", "Shorten", " it, and raise the lower bound."],
  "raise-bound": ["prove", "Prove", " an ever higher lower bound, from both ends."],
  "look-aside": ["portfolio", "Look", " for a short solution on the side."],
  stop: ["lower-bound", "Stop", " when the bound reaches a solution."],
};

/** @param {import("../net/types.js").Offer} offer */
export function introduction({ stages, label, description }) {
  const items = stages.map((stage) => {
    const [key, verb, rest] = STAGES[stage];
    return el("li", {}, el("span", {}, term(key, verb), rest));
  });
  return el("div", { class: "introduction" }, [
    el("h2", {}, `How ${label} works`),
    items.length > 0 ? el("ol", {}, items) : description,
  ]);
}
