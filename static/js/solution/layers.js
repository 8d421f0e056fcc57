/** Board layers for moves that have been played. */

import { pieces } from "../board/layers.js";
import { circles, polyline } from "../board/painter.js";

/** @import { Layer } from "../board/painter.js" */
/** @import { Push, Replay } from "../level/rules.js" */

/**
 * The pieces after a number of moves, which may have a fraction.
 * @param {Replay} replay
 * @param {number} moves
 */
export function replayPieces(replay, moves) {
  const [before, after] = [Math.floor(moves), Math.ceil(moves)];
  return pieces(replay.positionAfter(before), replay.positionAfter(after), moves - before);
}

/**
 * The tracks of boxes.
 * @param {Pick<Push, "source" | "target">[]} pushes
 * @returns {Layer}
 */
export function trails(pushes) {
  return (painter) => {
    const path = new Path2D();
    for (const { source, target } of pushes) {
      path.addPath(polyline([painter.centre(source), painter.centre(target)]));
    }
    painter.stroke(path, "box", 0.09);
    const ends = pushes.flatMap(({ source, target }) => [source, target]);
    painter.fill(
      circles(
        ends.map((square) => painter.centre(square)),
        0.085,
      ),
      "box-edge",
    );
  };
}
