/** Builds formatted text from pieces. They may be a stranger's, so only these elements are made. */

import { bootstrap } from "./bootstrap.js";
import { el } from "./dom.js";

/** @import { MarkupPiece } from "../net/types.js" */

const TEXT_TAGS = /** @type {const} */ (["p", "ul", "ol", "li", "em", "strong", "code", "br"]);
const MATHML = "http://www.w3.org/1998/Math/MathML";
const MATH_TAG = /^m(ath|row|i|n|o|text|space|sub|sup|subsup|frac|sqrt|root|over|under|underover)$/;
const DEEPEST = 40;
const OWN_PAGE = /^\/([a-z]*([?#]|$)|help\/)/;
const LESSONS = /^\/lessons(?=[?#]|$)/;

/** @param {MarkupPiece[]} pieces */
export function formatted(pieces) {
  const root = el("div", { class: "formatted" });
  /** @type {Element[]} */
  const open = [root];
  for (const piece of pieces) {
    if (piece.kind === "end") {
      if (open.length > 1) open.pop();
      continue;
    }
    const parent = open[open.length - 1];
    const element = open.length < DEEPEST ? elementOf(piece) : null;
    if (element) parent.append(element);
    if (piece.text) (element ?? parent).append(piece.text);
    if (piece.kind !== "text") open.push(element ?? parent);
  }
  return root;
}

/** @param {MarkupPiece} piece */
function elementOf({ kind, start, href }) {
  if (kind === "a") return link(href ?? "");
  const tag = TEXT_TAGS.find((known) => known === kind);
  if (tag) return el(tag, { start: tag === "ol" && start });
  if (!MATH_TAG.test(kind)) return null;
  const element = document.createElementNS(MATHML, kind);
  if (kind === "mo") element.setAttribute("stretchy", "false");
  return element;
}

/**
 * It opens a tab of its own, so that a lecture or a room goes on, unless it leads from one lesson
 * to another. A course that has no server has no pages but the lessons.
 * @param {string} href
 */
function link(href) {
  const apart = { target: "_blank", rel: "noopener noreferrer" };
  if (/^https?:\/\//.test(href)) return el("a", { href, ...apart });
  if (LESSONS.test(href) && (bootstrap.recorded || location.pathname.endsWith("/lessons"))) {
    return el("a", { href: href.replace(LESSONS, "") || "?" });
  }
  if (!OWN_PAGE.test(href) || bootstrap.recorded) return null;
  return el("a", { href: (document.documentElement.dataset.root ?? "") + href, ...apart });
}
