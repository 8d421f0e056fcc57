/** The blank squares round a board, which files and links leave out. */

/** @param {string[]} rows */
export function trimmed(rows) {
  const ragged = rows.map((row) => row.trimEnd());
  const board = ragged.slice(ragged.findIndex(Boolean), ragged.findLastIndex(Boolean) + 1);
  const indent = indentOf(board);
  return board.map((row) => row.slice(indent));
}

/** @param {string[]} rows */
export function indentOf(rows) {
  const starts = rows.map((row) => row.search(/\S/)).filter((start) => start >= 0);
  return starts.length > 0 ? Math.min(...starts) : 0;
}

/**
 * The same for one board, whatever its margin.
 * @param {{rows: string[]}} level
 */
export function boardKey({ rows }) {
  return trimmed(rows).join("\n");
}
