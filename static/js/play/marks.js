/** The layers that only the Play page draws. */

import { highlight } from "../board/layers.js";
import { circles, polyline, tiles } from "../board/painter.js";
import { DIRECTIONS } from "../level/level.js";
import { trails } from "../solution/layers.js";

/** @import { Layer } from "../board/painter.js" */
/** @import { Push } from "../level/rules.js" */

/** More numbers than this on one board hide each other. */
const NUMBERED_PUSHES = 12;
/** Pushes that cross the same edge have their numbers side by side. */
const ASIDE = [0, 0.38, -0.38, 0.76, -0.76];
const SPARKS = 10;

/**
 * Where the box in hand can go, and its way to the square pointed at.
 * @param {number[]} squares
 * @param {number[]} way
 * @returns {Layer}
 */
export function destinations(squares, way) {
  return (painter) => {
    const centres = squares.map((square) => painter.centre(square));
    painter.stroke(polyline(way.map((square) => painter.centre(square))), "box", 0.09);
    painter.fill(tiles(centres, 0.2, 0.05), "box");
    painter.stroke(tiles(centres, 0.2, 0.05), "box-edge", 0.025);
    const ghost = way.slice(-1).map((square) => painter.centre(square));
    painter.stroke(tiles(ghost, 0.76, 0.13), "box-edge", 0.035, [0.1, 0.1]);
    painter.context.globalAlpha = 0.4;
    painter.fill(tiles(ghost, 0.76, 0.13), "box");
  };
}

/**
 * The tracks of a hint's pushes, to go under the pieces.
 * @param {Push[]} pushes
 */
export function hintTracks(pushes) {
  return trails(pushes.slice(0, NUMBERED_PUSHES));
}

/**
 * The box to push, an arrow for its push, and numbers for those that follow.
 * @param {Push[]} pushes
 * @param {boolean} boxOnly
 * @returns {Layer}
 */
export function hintMarks(pushes, boxOnly) {
  return (painter) => {
    highlight([pushes[0].source], "estimate")(painter);
    painter.context.globalAlpha = 1;
    if (boxOnly) return;
    const shown = pushes.slice(0, painter.size < 22 ? 1 : NUMBERED_PUSHES);
    /** @type {(push: Push) => string} */
    const edge = ({ source, target }) => `${Math.min(source, target)} ${Math.max(source, target)}`;
    const edges = shown.map(edge);
    for (const [index, { source, target, letter }] of shown.entries()) {
      const at = painter.centre(source, target, 0.56);
      const earlier = edges.slice(0, index).filter((other) => other === edges[index]).length;
      at["lr".includes(letter) ? "y" : "x"] += ASIDE[earlier % ASIDE.length];
      if (index === 0) painter.badge(at, 0.22, "estimate", DIRECTIONS[letter].name);
      else {
        painter.fill(circles([at], 0.17), "floor");
        painter.stroke(circles([at], 0.17), "estimate", 0.025);
        painter.text(at, String(index + 1), 0.21, "estimate");
      }
    }
  };
}

/**
 * A ring and sparks from each goal in turn.
 * @param {number} share of the way through
 * @returns {Layer}
 */
export function celebration(share) {
  return (painter) => {
    const goals = [...painter.level.goals];
    goals.forEach((goal, index) => {
      const age = (share - 0.1 - (0.35 * index) / goals.length) / 0.55;
      if (age <= 0 || age >= 1) return;
      const { x, y } = painter.centre(goal);
      const reach = 1 - (1 - age) ** 3;
      painter.context.globalAlpha = 1 - age ** 2;
      painter.stroke(circles([{ x, y }], 0.3 + 0.6 * reach), "goal", 0.1 * (1 - age));
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = (2 * Math.PI * spark) / SPARKS + index;
        const far = 0.4 + reach * (spark % 2 ? 1.2 : 0.85);
        const at = { x: x + far * Math.cos(angle), y: y + far * Math.sin(angle) + 0.3 * age ** 2 };
        painter.fill(circles([at], 0.09 - 0.05 * age), spark % 2 ? "box" : "box-placed");
      }
    });
  };
}
