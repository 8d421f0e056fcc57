/**
 * The words of search, as [heading, explanation]. `term` and `data-term` take these keys.
 * @type {Record<string, [string, string]>}
 */
export const GLOSSARY = {
  state: ["State", "One arrangement of the boxes, together with where the player can be."],
  node: ["Node", "A state together with the path by which the search came to it."],
  frontier: ["Frontier", "The nodes that have been found and are waiting to be expanded."],
  expanded: ["Expanded", "Nodes taken from the frontier to have their successors listed."],
  generated: ["Generated", "All successors listed so far: new, cheaper, duplicate or pruned."],
  successor: ["Successor", "A position that is one action away from the node being expanded."],
  new: ["New", "A successor that is kept. It joins the frontier to wait its turn."],
  cheaper: ["Cheaper path", "A state seen before, now reached at a lower cost. It waits again."],
  duplicate: ["Duplicate", "A state seen before at no greater cost, so it is dropped."],
  pruned: ["Pruned", "Successors dropped because a rule proves that they cannot be solved."],
  deadlock: ["Deadlock", "A position from which the level can no longer be solved."],
  g: ["g, the cost so far", "What the path from the start to this node costs."],
  h: ["h, the estimate", "The heuristic's guess at the cost from this node to the goal."],
  f: ["f, the rank", "The number that the algorithm ranks or bounds nodes by. For A* it is g + h."],
  "true-cost": [
    "True cost",
    "The least that it really costs from here to the goal. h guesses at it.",
  ],
  heuristic: ["Heuristic", "A quick way to estimate the cost that remains."],
  admissible: ["Admissible", "Never above the true cost, so A* finds a shortest solution with it."],
  threshold: ["Threshold", "How far this round may go. The next round starts again, further."],
  "lower-bound": ["Lower bound", "The search has proved that no solution costs less than this."],
  rate: ["Rate", "Nodes expanded in a second."],
  reachable: ["Reachable", "The squares that the player can walk to without pushing a box."],
  dead: ["Dead square", "A box here can never be pushed to any goal, even with no other about."],
  goal: ["Goal", "The level is solved when every goal has a box on it."],
  push: ["Push", "A move that shifts a box by one square. Boxes cannot be pulled."],
  lurd: ["LURD", "Moves written as the letters of left, up, right and down. Capitals are pushes."],
  queue: ["Queue", "First in, first out: the oldest node leaves next."],
  stack: ["Stack", "Last in, first out: the newest node leaves next."],
  "priority queue": ["Priority queue", "The node with the lowest rank leaves next."],
};
