/** Level of detail: what is drawn is bounded by the size of the view, not of the tree. */

import { LOOKS } from "./model.js";

/** @import { Size } from "../charts/chart.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Tree } from "./model.js" */

/** Nodes that fall in one cell of this many pixels share a mark. */
export const CELL = 5;

/**
 * @param {Tree} tree
 * @param {Projection} projection
 * @param {Size} size
 * @returns {{marks: number[][], edges: number[], merged: boolean}} `marks` has, for each look,
 *   the largest node of each cell in which that look is the commonest. `edges` are the nodes to
 *   join to their parents.
 */
export function visibleNodes(tree, { left, top, across, down }, { width, height }) {
  const { x, depth, leaves, look, parent, count } = tree;
  const [columns, rows] = [Math.ceil(width / CELL) + 1, Math.ceil((height + 2 * down) / CELL) + 1];
  const largest = new Int32Array(columns * rows).fill(-1);
  const votes = new Int32Array(columns * rows * LOOKS.length);
  // The cells are fixed to the tree, so that its marks do not flicker as it is dragged.
  const [firstColumn, firstRow] = [Math.floor(-left / CELL), Math.floor((-top - down) / CELL)];
  const used = [];
  const edges = [];
  let merged = false;
  for (let id = 0; id < count; id++) {
    const row = Math.floor((depth[id] * down) / CELL) - firstRow;
    if (row < 0 || row >= rows) continue;
    const column = Math.floor((x[id] * across) / CELL) - firstColumn;
    if (column < 0 || column >= columns) {
      const from = parent[id] < 0 ? Number.NaN : left + x[parent[id]] * across;
      if (down >= CELL && (column < 0 ? from > 0 : from < width)) edges.push(id);
      continue;
    }
    const cell = row * columns + column;
    if (largest[cell] < 0) used.push(cell);
    else merged = true;
    if (largest[cell] < 0 || leaves[id] > leaves[largest[cell]]) largest[cell] = id;
    // A node with room for a mark of its own keeps its own verdict.
    const roomy = leaves[id] * across >= CELL && down >= CELL;
    votes[cell * LOOKS.length + look[id]] += roomy ? count : 1;
  }
  const marks = LOOKS.map(() => /** @type {number[]} */ ([]));
  for (const cell of used) {
    const first = cell * LOOKS.length;
    let winner = 0;
    for (let other = 1; other < LOOKS.length; other++) {
      if (votes[first + other] > votes[first + winner]) winner = other;
    }
    marks[winner].push(largest[cell]);
    if (parent[largest[cell]] >= 0) edges.push(largest[cell]);
  }
  return { marks, edges, merged };
}
