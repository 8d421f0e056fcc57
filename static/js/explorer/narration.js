/** One plain sentence on what the search just did. */

import { narrateMethod } from "../method/narration.js";
import { costOf } from "../session/state.js";
import { FATES, successorsOf } from "../session/verdicts.js";
import { choice } from "../ui/bootstrap.js";
import { el } from "../ui/dom.js";
import { number, plural } from "../ui/format.js";
import { term } from "../ui/tooltip.js";

/** @import { Frame, Node, Snapshot } from "../net/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Fate, Fated } from "../session/verdicts.js" */

/** @type {(key: string, text: string) => HTMLElement} */
const stress = (key, text) => el("b", {}, term(key, text));

/** @param {Snapshot} snapshot */
const rank = (snapshot) => stress("f", `f = ${formula(snapshot.node, snapshot)}`);

/** @param {Snapshot} snapshot */
const depth = ({ node }) => el("b", {}, `depth ${number(node.depth)}`);

/** @param {Snapshot} snapshot */
const within = ({ threshold }) => [", within ", stress("threshold", `threshold ${threshold}`)];

/**
 * Which node each algorithm takes.
 * @type {Record<string, (snapshot: Snapshot) => Child[]>}
 */
const TAKES = {
  bfs: (now) => ["the oldest node, at ", depth(now)],
  ucs: ({ node }) => ["the cheapest node so far, with ", stress("g", `g = ${number(node.g)}`)],
  dfs: (now) => ["the newest node, at ", depth(now)],
  iddfs: (now) => ["the newest node, at ", depth(now), ...within(now)],
  greedy: ({ node }) => ["the node that looks nearest, ", stress("h", `h = ${number(node.h)}`)],
  "greedy-dfs": ({ node }) => [
    "the best of the newest nodes, ",
    stress("h", `h = ${number(node.h)}`),
  ],
  astar: (now) => ["the node with the lowest ", rank(now)],
  "weighted-astar": (now) => ["the node with the lowest ", rank(now)],
  idastar: (now) => ["the newest node, ", rank(now), ...within(now)],
};

/**
 * f as the sum that it is, such as "19 + 5 = 24", or bare if it is no such sum.
 * @param {Pick<Node, "g" | "h" | "f">} node
 * @param {Snapshot} snapshot
 */
function formula({ g, h, f }, { weight, algorithm }) {
  if (!algorithm.endsWith("astar")) return number(f);
  return `${number(g)} + ${weight === 1 ? "" : `${number(weight)} × `}${number(h)} = ${number(f)}`;
}

/**
 * @param {Session} session
 * @param {Frame} frame
 * @returns {Child[]}
 */
export function narrate(session, frame) {
  const { snapshot } = frame;
  const { label, frontier } = session.algorithm;
  if (session.racing) return racing(session, frame);
  if (snapshot.step === 0) return opening(session);
  if (snapshot.insight) return narrateMethod(snapshot.insight, snapshot);
  const usual = frontier === "queue" ? TAKES.bfs : frontier === "stack" ? TAKES.dfs : null;
  const taken = (TAKES[snapshot.algorithm] ?? usual)?.(snapshot) ?? ["a node at ", depth(snapshot)];
  const again = snapshot.node.depth === 0 && snapshot.step > 1 && snapshot.threshold !== null;
  const lead = again
    ? [" starts again from the start", ...within(snapshot)]
    : [" takes ", ...taken];
  return [label, ...lead, ". ", ...fates(successorsOf(snapshot, session.settings))];
}

/** @param {Session} session */
function opening({ settings, level }) {
  const { label } = choice("algorithm", settings.algorithm);
  const boxes = level.start.boxes.length === 1 ? "the box onto its " : "every box onto a ";
  return [
    `${label} will look for a way to push ${boxes}`,
    term("goal", "goal"),
    ". Press ",
    el("b", {}, "Run"),
    " to watch it think, or ",
    el("b", {}, "Step"),
    " to take one ",
    term("node", "node"),
    " at a time.",
  ];
}

/**
 * @param {Session} session
 * @param {Frame} frame
 */
function racing({ algorithm, stride, solution }, { seeking, rate }) {
  const pace = el("b", { class: "figure" }, plural(Math.round(rate), "node"));
  const doing = seeking ? [" is skipping ahead."] : [" is expanding ", pace, " a second."];
  const sampled =
    stride > 1 && `The board shows 1 node in about ${number(+stride.toPrecision(1))}.`;
  const best = solution && costOf(solution, "pushes");
  const holding = best ? ` It has a solution of ${plural(best, "push")}.` : "";
  return [algorithm.label, ...doing, holding, el("br"), sampled];
}

/** @param {Fated[]} successors */
function fates(successors) {
  const noun = successors.every(({ pushed }) => pushed) ? "push" : "move";
  if (successors.length === 0) return ["No box can be pushed from here: it is a dead end."];
  /** @type {[Fate, string, string][]} */
  const kinds = [
    ["new", "is new", "are new"],
    ["cheaper", "is a cheaper path", "are cheaper paths"],
    ["cut-off", "is over the threshold", "are over the threshold"],
    ["at-limit", "is at the limit", "are at the limit"],
    ["duplicate", "was seen before", "were seen before"],
    ["pruned", "leads to a deadlock", "lead to a deadlock"],
  ];
  const only = successors.length === 1;
  const parts = kinds.flatMap(([kind, one, many]) => {
    const count = successors.filter(({ fate }) => fate === kind).length;
    const text = only ? one : `${number(count)} ${count === 1 ? one : many}`;
    return count > 0 ? [el("b", { class: `is-${FATES[kind].colour}` }, term(kind, text))] : [];
  });
  const joined = parts.flatMap((part, index) => [
    index > 0 && (index === parts.length - 1 ? " and " : ", "),
    part,
  ]);
  return [
    only ? `Its only ${noun} ` : `Of its ${plural(successors.length, noun)}, `,
    ...joined,
    ".",
  ];
}
