/** What the Method panel says before the first step. */

import { el } from "../ui/dom.js";
import { term } from "../ui/tooltip.js";

/** @import { Choice } from "../ui/bootstrap.js" */

/** @typedef {[key: string, verb: string, rest: string]} Stage */

/** @type {Stage} */
const TRY_PROOF = ["prove", "Prove", " the minimum from both ends, if that is quick."];
/** @type {Stage} */
const TAKE_TURNS = ["portfolio", "Take turns", " at several searches, until one finds a solution."];

/** @type {Record<string, Stage[]>} */
const STAGES = {
  fess: [
    ["plan", "Plan", " the order of the goals, by pulling the boxes off them."],
    ["pack", "Pack", " the boxes in that order, a whole trip at each step."],
    ["feature-space", "Sort", " positions into cells by their features, and give each cell turns."],
  ],
  fast: [TRY_PROOF, TAKE_TURNS],
  optimal: [
    ["prove", "Prove", " an ever higher lower bound, from both ends."],
    ["portfolio", "Look", " for a short solution on the side."],
    ["lower-bound", "Stop", " when the bound reaches a solution."],
  ],
  auto: [TRY_PROOF, TAKE_TURNS, ["shorten", "Shorten", " it, and raise the lower bound."]],
};

/** @param {Choice} algorithm */
export function introduction({ name, label, description }) {
  const items = STAGES[name]?.map(([key, verb, rest]) =>
    el("li", {}, el("span", {}, term(key, verb), rest)),
  );
  return el("div", { class: "introduction" }, [
    el("h2", {}, `How ${label} works`),
    items ? el("ol", {}, items) : description,
  ]);
}
