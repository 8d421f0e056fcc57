/**
 * The layers that boards are made of. A usual stack, from the bottom, is
 * `[terrain, region(squares), deadSquares(squares), goals, pieces(position)]`.
 */

import { withWalledOffBoxes } from "../level/level.js";
import { outline } from "./outline.js";
import { circles, tiles } from "./painter.js";

/** @import { Level, Position } from "../level/level.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Layer, Painter, Point } from "./painter.js" */

/** Below this many pixels a square, fine detail is only noise. */
const DETAILED = 12;
/** Below this many, the badges of neighbouring boxes would run together. */
const BADGED = 24;
const FLOOR_RADIUS = 0.1;

/** @type {WeakMap<Level, {slab: Path2D, floor: Path2D, grid: Path2D}>} */
const shapesByLevel = new WeakMap();

/** @param {Level} level */
function shapes(level) {
  let known = shapesByLevel.get(level);
  if (!known) {
    const { walls, inside, width } = level;
    const grid = new Path2D();
    for (const square of inside) {
      const [x, y] = [square % width, Math.floor(square / width)];
      if (x > 0 && inside.has(square - 1)) grid.rect(x, y, 0, 1);
      if (inside.has(square - width)) grid.rect(x, y, 1, 0);
    }
    const slab = outline([...walls, ...inside], width, 0.22);
    known = { slab, floor: outline(inside, width, FLOOR_RADIUS), grid };
    shapesByLevel.set(level, known);
  }
  return known;
}

/**
 * Walls and floor.
 * @type {Layer}
 */
export function terrain(painter) {
  const { slab, floor, grid } = shapes(painter.level);
  painter.fill(slab, "wall");
  painter.fill(floor, "floor");
  if (painter.size >= DETAILED) painter.stroke(grid, "grid", 0);
}

/** @type {Layer} */
export function goals(painter) {
  const centres = [...painter.level.goals].map((goal) => painter.centre(goal));
  if (painter.size < DETAILED) painter.fill(circles(centres, 0.24), "goal");
  else painter.stroke(circles(centres, 0.19), "goal", 0.075);
}

/**
 * Where the player can walk.
 * @param {Iterable<number>} squares
 * @returns {Layer}
 */
export function region(squares) {
  return (painter) => {
    const path = outline(squares, painter.level.width, FLOOR_RADIUS);
    painter.fill(path, "reachable");
    painter.context.clip(path);
    painter.stroke(path, "reachable-edge", Math.min(0.2, 5 * painter.pixel));
  };
}

/**
 * Hatching.
 * @param {Iterable<number>} squares
 * @returns {Layer}
 */
export function deadSquares(squares, colour = "dead") {
  return (painter) => {
    const stripes = Math.max(1, Math.round(painter.size / 11));
    const path = new Path2D();
    for (const square of squares) {
      const { x, y } = painter.centre(square);
      for (let stripe = 0.5; stripe < 2 * stripes; stripe++) {
        const sum = stripe / stripes;
        const [near, far] = [Math.max(0, sum - 1) - 0.5, Math.min(1, sum) - 0.5];
        path.moveTo(x + near, y + far);
        path.lineTo(x + far, y + near);
      }
    }
    painter.context.lineCap = "butt";
    painter.stroke(path, colour, 1.25 * painter.pixel);
  };
}

/**
 * A line round a group of squares.
 * @param {Iterable<number>} squares
 * @param {string} colour
 * @param {{tint?: number, dashed?: boolean}} look tint is the opacity of a fill
 * @returns {Layer}
 */
export function highlight(squares, colour, { tint = 0, dashed = false } = {}) {
  return (painter) => {
    const path = outline(squares, painter.level.width, 0.16);
    const width = Math.max(0.06, 1.75 * painter.pixel);
    // The pale rim keeps the line visible against walls.
    painter.stroke(path, "floor", width * 1.8);
    painter.stroke(path, colour, width, dashed ? [0.14, 0.14] : []);
    painter.context.globalAlpha = tint;
    painter.fill(path, colour);
  };
}

/**
 * The boxes and the player, at `position` or the share `along` of the way to `next`, whose
 * boxes must be in the same order.
 * @param {Position} position
 * @returns {Layer}
 */
export function pieces(position, next = position, along = 0) {
  return (painter) => {
    const { level } = painter;
    /** @type {[Point[], Point[]]} */
    const [loose, placed] = [[], []];
    withWalledOffBoxes(level, position).boxes.forEach((box, index) => {
      const target = next.boxes[index] ?? box;
      const onGoal = level.goals.has(along < 0.5 ? box : target);
      (onGoal ? placed : loose).push(painter.centre(box, target, along));
    });
    paintBoxes(painter, loose, "box");
    paintBoxes(painter, placed, "box-placed");
    if (painter.size < DETAILED) painter.fill(circles(placed, 0.17), "on-piece");
    else painter.stroke(circles(placed, 0.19), "on-piece", 0.075);
    if (position.player >= 0) paintPlayer(painter, position.player, next.player, along);
  };
}

/**
 * @param {Painter} painter
 * @param {Point[]} centres
 * @param {string} colour
 */
function paintBoxes(painter, centres, colour) {
  const detailed = painter.size >= DETAILED;
  const path = tiles(centres, detailed ? 0.76 : 0.86, 0.13);
  painter.fill(path, colour);
  if (detailed) painter.stroke(path, `${colour}-edge`, 0.035);
}

/**
 * @param {Painter} painter
 * @param {number} square
 * @param {number} next
 * @param {number} along
 */
function paintPlayer(painter, square, next, along) {
  const at = painter.centre(square, next, along);
  const detailed = painter.size >= DETAILED;
  if (detailed && painter.level.goals.has(along < 0.5 ? square : next)) {
    painter.stroke(circles([at], 0.4), "goal", 0.06);
  }
  painter.fill(circles([at], detailed ? 0.32 : 0.4), "player");
  if (!detailed) return;
  const eyes = [-0.105, 0.105].map((offset) => ({ x: at.x + offset, y: at.y - 0.05 }));
  painter.fill(circles(eyes, 0.055), "on-piece");
}

/**
 * A push, on the edge that its box would cross. Where discs would run together, the icon stands
 * alone in the square beyond, and where that could not be made out, a dot does.
 * @param {Painter} painter
 * @param {number} source
 * @param {number} target
 * @param {string} colour
 * @param {IconName} name
 */
export function pushBadge(painter, source, target, colour, name) {
  if (painter.size >= BADGED) {
    const radius = Math.max(0.2, 7.5 * painter.pixel);
    return painter.badge(painter.centre(source, target, 0.56), radius, colour, name);
  }
  const at = painter.centre(source, target, 0.72);
  if (painter.size >= DETAILED) painter.icon(at, 0.42, colour, name);
  else painter.fill(circles([at], 0.17), colour);
}

/**
 * The square that a level's error names, if it names one.
 * @param {{row?: number | null, column?: number | null}} error counted from 1
 * @returns {Layer}
 */
export function errorMark({ row, column }) {
  return (painter) => {
    if (!row || !column || column > painter.level.width) return;
    const square = (row - 1) * painter.level.width + column - 1;
    const { x, y } = painter.centre(square);
    highlight([square], "pruned", { tint: 0.25 })(painter);
    painter.context.globalAlpha = 1;
    painter.badge({ x: x + 0.3, y: y - 0.3 }, 0.2, "pruned", "close");
  };
}
