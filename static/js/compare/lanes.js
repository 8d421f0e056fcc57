/** What lanes look like, what they are called, and some races worth running. */

import { applies, PAGE_DEFAULTS, settingValue } from "../settings/fields.js";
import { algorithmOf, bootstrap, choice } from "../ui/bootstrap.js";
import { el } from "../ui/dom.js";
import { number } from "../ui/format.js";

/** @import { Settings } from "../net/types.js" */

export const FEWEST_LANES = 2;

/** One for each lane that a race may have. */
export const LOOKS = [
  { label: "A", colour: "lane-a", dashes: [] },
  { label: "B", colour: "lane-b", dashes: [8, 4] },
  { label: "C", colour: "lane-c", dashes: [2, 3] },
  { label: "D", colour: "lane-d", dashes: [9, 3, 2, 3] },
];

/** @type {(base: Partial<Settings>, name: keyof Settings, ...values: string[]) => Settings[]} */
const varying = (base, name, ...values) =>
  values.map((value) => ({ ...PAGE_DEFAULTS, ...base, [name]: value }));

const BLIND = { algorithm: "bfs" };

/** The first is what the page starts with. */
export const RACES = [
  { label: "Blind against informed", lanes: varying({}, "algorithm", "bfs", "astar", "greedy") },
  { label: "Breadth against depth", lanes: varying({}, "algorithm", "bfs", "dfs", "iddfs") },
  {
    label: "Tree against graph search",
    lanes: varying({ ...BLIND, node_limit: 100_000 }, "search", "tree", "graph"),
  },
  { label: "Three state models", lanes: varying(BLIND, "state", "steps", "exact", "region") },
  { label: "Pruning", lanes: varying(BLIND, "prune", "none", "corner", "dead-square", "all") },
  {
    label: "Heuristics",
    lanes: varying({}, "heuristic", "misplaced", "manhattan", "push-distance", "matching"),
  },
  { label: "Textbook against strong", lanes: varying({}, "algorithm", "astar", "optimal", "fess") },
];

/** @param {number} index */
export function badge(index) {
  const { label, colour } = LOOKS[index];
  return el("span", { class: `lane-badge ${colour}` }, label);
}

/**
 * Each lane's algorithm, and whatever else sets it apart from the others.
 * @param {Settings[]} lanes
 */
export function laneNames(lanes) {
  const differing = Object.keys(bootstrap.defaults).filter(
    (name) => name !== "algorithm" && new Set(lanes.map((all) => settingValue(all, name))).size > 1,
  );
  const oneAlgorithm = new Set(lanes.map(({ algorithm }) => algorithm)).size === 1;
  // A usual value is worth naming only when the race is about that one setting.
  const inFull = oneAlgorithm && differing.length === 1;
  return lanes.map((settings) => {
    const { label, informed } = algorithmOf(settings.algorithm).offer;
    const used = differing
      .filter((name) => applies(settings.algorithm, name))
      .filter((name) => informed || !["heuristic", "ties"].includes(name))
      .filter((name) => inFull || settingValue(settings, name) !== bootstrap.defaults[name]);
    return [label, ...used.map((name) => describe(name, settingValue(settings, name)))].join(", ");
  });
}

/**
 * @param {string} name
 * @param {string | number} value
 */
function describe(name, value) {
  if (typeof value === "number")
    return `${name.replace("_", " ")} ${value ? number(value) : "none"}`;
  if (name === "without") return value ? `without ${value.replaceAll(",", " + ")}` : "in full";
  if (name === "prune") {
    const rules = value === "none" ? [] : value.split(",").map((rule) => choice(name, rule).label);
    return `${rules.join(" + ").toLowerCase() || "no"} pruning`;
  }
  const label = choice(name, value).label;
  if (name === "heuristic") return label;
  return `${{ ties: "ties to ", cost: "counting " }[name] ?? ""}${label.toLowerCase()}`;
}
