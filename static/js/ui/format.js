/** Numbers as people read them. */

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * 1,234, 5.68 or 0.00123. Null is infinite, as it is for the engine's h and f.
 * @param {number | null} value
 */
export function number(value) {
  if (value === null) return "∞";
  const size = Math.abs(value);
  if (size > 0 && size < 0.001) return value.toExponential(1);
  return (size < 1 ? small : whole).format(value);
}

/**
 * 1.23M, once the number reaches `from`.
 * @param {number} value
 */
export function compact(value, from = 10_000) {
  return Math.abs(value) < from ? number(value) : short.format(value);
}

/**
 * "1 push", "2 pushes".
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  const ending = /(sh|x)$/.test(noun) ? "es" : "s";
  return `${number(count)} ${noun}${count === 1 ? "" : ending}`;
}

/**
 * What people call a node. `node_name` in solver/text.py is the same.
 * @param {number} id
 */
export function nodeName(id) {
  return `n${id}`;
}

/** @param {number} size */
export function bytes(size) {
  if (size < 2 ** 20) return `${number(Math.ceil(size / 2 ** 10))} KB`;
  return `${number(Math.round(size / 2 ** 20))} MB`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 0.00995) return `${Number((seconds * 1000).toPrecision(2))} ms`;
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

/** A first word whose case matters: a file such as mine.py, a name such as is_dead, or g, h or f. */
const NAME_FIRST = /^([^\s.]+\.[a-z]|\w+_|[fgh] )/;

/** @param {string} text */
export function capitalize(text) {
  return NAME_FIRST.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A message as a sentence, with its capital and its full stop.
 * @param {string} text
 */
export function sentence(text) {
  return capitalize(/[.!?]$/.test(text) ? text : `${text}.`);
}
