/** The layers that explain a search on its board. */

import { deadSquares, highlight } from "../board/layers.js";
import { circles, polyline, tiles } from "../board/painter.js";
import { FATES, fateIcon } from "../session/verdicts.js";
import { number } from "../ui/format.js";
import { textSize } from "../ui/theme.js";

/** @import { Layer } from "../board/painter.js" */
/** @import { Route } from "../net/types.js" */
/** @import { Fated } from "../session/verdicts.js" */

/** Routes that share a stretch keep to lanes of their own, this far from its middle. */
const LANES = [0, 0.12, -0.12, 0.24, -0.24];

/**
 * A badge for each successor, on the edge that its box would cross.
 * @param {Fated[]} successors
 * @returns {Layer}
 */
export function successorBadges(successors) {
  return (painter) => {
    const radius = Math.min(0.36, Math.max(0.2, 7.5 * painter.pixel));
    for (const successor of successors) {
      const at = painter.centre(successor.source, successor.target, 0.56);
      painter.badge(at, radius, FATES[successor.fate].colour, fateIcon(successor));
    }
  };
}

/**
 * Lights up the dead squares that have just cost a push.
 * @param {Fated[]} successors
 * @param {number[]} dead
 * @returns {Layer}
 */
export function struckSquares(successors, dead) {
  const struck = successors
    .filter(({ verdict, target }) => verdict === "pruned" && dead.includes(target))
    .map(({ target }) => target);
  return (painter) => {
    deadSquares(struck, "pruned")(painter);
    painter.context.globalAlpha = 0.1;
    painter.fill(
      tiles(
        struck.map((square) => painter.centre(square)),
        1,
      ),
      "pruned",
    );
  };
}

/**
 * Outlines what moved or, if the successor was pruned, the guilty boxes and walls.
 * @param {Fated} successor
 * @returns {Layer}
 */
export function successorOutline({ fate, culprits, target }) {
  return highlight(culprits.length > 0 ? culprits : [target], FATES[fate].colour);
}

/**
 * The estimate: a dotted line from each box to the goal that it is given.
 * @param {Route[]} routes
 * @returns {Layer}
 */
export function routeLines(routes) {
  return (painter) => {
    const width = Math.max(0.05, 1.75 * painter.pixel);
    /** @type {Set<string>[]} */
    const taken = LANES.map(() => new Set());
    for (const { path } of routes.filter((route) => route.path.length > 1)) {
      const legs = path.slice(1).map((square, at) => [square, path[at]].sort().join());
      const free = taken.findIndex((used) => !legs.some((leg) => used.has(leg)));
      const lane = Math.max(0, free);
      for (const leg of legs) taken[lane].add(leg);
      const points = path.map((square) => {
        const { x, y } = painter.centre(square);
        return { x: x + LANES[lane], y: y + LANES[lane] };
      });
      painter.stroke(polyline(points), "estimate", width, [0, width * 2.4]);
      painter.fill(circles(points.slice(-1), width * 1.1), "estimate");
    }
  };
}

/**
 * What each box adds to the estimate, on its corner.
 * @param {Route[]} routes
 * @returns {Layer}
 */
export function routeCosts(routes) {
  return (painter) => {
    const least = Math.max(10, textSize(0));
    if (painter.size < Math.max(22, 1.8 * least)) return;
    const height = Math.max(0.21, least * painter.pixel);
    for (const { box, cost } of routes.filter((route) => route.cost !== 0)) {
      const { x, y } = painter.centre(box);
      const at = { x: x - 0.31, y: y - 0.31 };
      painter.fill(tiles([at], height * 1.3, height * 0.4), "estimate");
      painter.text(at, number(cost), height, "floor");
    }
  };
}
