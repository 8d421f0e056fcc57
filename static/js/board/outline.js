/** Clockwise round a square: its top, right, bottom and left edges, each from its first corner. */
const EDGES = [
  { x: 0, y: 0, dx: 1, dy: 0 },
  { x: 1, y: 0, dx: 0, dy: 1 },
  { x: 1, y: 1, dx: -1, dy: 0 },
  { x: 0, y: 1, dx: 0, dy: -1 },
];

/**
 * The border of a set of squares, holes included, with rounded corners.
 * @param {Iterable<number>} squares
 * @param {number} width of the level
 * @param {number} radius at most half a square
 */
export function outline(squares, width, radius) {
  const members = new Set(squares);
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => x >= 0 && x < width && members.has(y * width + x);
  const traced = new Set();
  const path = new Path2D();
  for (const square of members) {
    // Every loop has a top edge somewhere, so starting from those finds them all.
    let [x, y, side] = [square % width, Math.floor(square / width), 0];
    if (has(x, y - 1) || traced.has(square)) continue;
    path.moveTo(x + 0.5, y);
    do {
      if (side === 0) traced.add(y * width + x);
      const { dx, dy } = EDGES[side];
      const before = side;
      if (!has(x + dx, y + dy)) side = (side + 1) % 4;
      else if (has(x + dx + dy, y + dy - dx))
        [x, y, side] = [x + dx + dy, y + dy - dx, (side + 3) % 4];
      else [x, y] = [x + dx, y + dy];
      const edge = EDGES[side];
      const [cornerX, cornerY] = [x + edge.x, y + edge.y];
      if (side !== before)
        path.arcTo(cornerX, cornerY, cornerX + edge.dx, cornerY + edge.dy, radius);
    } while (side !== 0 || y * width + x !== square);
    path.closePath();
  }
  return path;
}
