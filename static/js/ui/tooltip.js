/** The page's one tooltip, and terms that explain themselves in it on hover, focus or tap. */

import { el, fill } from "./dom.js";
import { GLOSSARY } from "./glossary.js";
import { hidePopup, showPopup } from "./popup.js";

/** @import { Child } from "./dom.js" */

const tip = el("div", { id: "tooltip", class: "tooltip", role: "tooltip" });
/** @type {HTMLElement | null} */
let explained = null;
/** @type {(() => void) | undefined} */
let onHide;

/**
 * @param {Parameters<typeof showPopup>[1]} anchor a rectangle in the window
 * @param {string} heading
 * @param {string} text
 * @param {() => void} [hidden] called when it goes
 */
export function showTooltip(anchor, heading, text, hidden) {
  hideTooltip();
  onHide = hidden;
  fill(tip, el("b", {}, heading), text);
  showPopup(tip, anchor);
}

export function hideTooltip() {
  if (!tip.isConnected) (document.querySelector("main") ?? document.body).append(tip);
  hidePopup(tip);
  explained?.removeAttribute("aria-describedby");
  explained = null;
  const hidden = onHide;
  onHide = undefined;
  hidden?.();
}

/**
 * A word of the glossary. Any element with `data-term` behaves the same.
 * @param {string} key
 * @param {Child[]} content
 */
export function term(key, ...content) {
  return el("span", { class: "term", tabindex: 0, "data-term": key }, content);
}

/** @param {Event} event */
function explain({ target, type }) {
  const word = target instanceof Element ? target.closest("[data-term]") : null;
  const entry = word instanceof HTMLElement && GLOSSARY[word.dataset.term ?? ""];
  if (entry) {
    showTooltip(word.getBoundingClientRect(), ...entry);
    explained = word;
    word.setAttribute("aria-describedby", tip.id);
  } else if (explained || type !== "pointerover") hideTooltip();
}

export function explainTerms() {
  for (const type of ["pointerover", "pointerdown", "focusin"])
    document.addEventListener(type, explain);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTooltip());
  document.addEventListener("scroll", hideTooltip, { passive: true });
}
