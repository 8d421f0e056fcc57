/** Tables as CSV for spreadsheets. */

/** @typedef {string | number | boolean | null | undefined} Cell */
/** @typedef {{columns: string[], rows: Cell[][]}} Table */

/** What a spreadsheet would run as a formula, or turn into a date or another number. */
const NOT_TEXT = /^\s*([=+\-@＝＋－＠]|\.?\d)/;
/** Without it, Excel guesses the encoding. */
const BYTE_ORDER_MARK = "\ufeff";

/** @param {Table} table */
export function toCsv({ columns, rows }) {
  return BYTE_ORDER_MARK + [columns, ...rows].map((row) => `${row.map(field)}\r\n`).join("");
}

/** @param {Cell} cell */
function field(cell) {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = cell.replace(/\p{Cc}/gu, " ");
  // Always quoted, since some spreadsheets split at semicolons.
  return `"${NOT_TEXT.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}
