/** A step's words, and the buttons that go from step to step. */

import { button, iconButton } from "../ui/button.js";
import { el, fill, find, setText } from "../ui/dom.js";
import { formatted } from "../ui/markup.js";

/** @import { Step } from "../net/types.js" */

/** The last star may belong to the word, as in A*. */
const BOLD = /\*\*(.+?\*?)\*\*/;

/**
 * Plain and bold parts in turn. A formula is kept on one line.
 * @param {string} text
 */
function partsOf(text) {
  return text.replace(/ ([=+×]) /g, "\u00a0$1\u00a0").split(BOLD);
}

/** @param {Step["text"]} text */
export function captionOf(text) {
  return Array.isArray(text) ? text : partsOf(text).join("");
}

export class Slide {
  #title = el("h1", { "data-testid": "step-title" });
  #place = el("a", { href: location.pathname, title: "All lessons", "data-testid": "place" });
  #text = el("div", { class: "slide-text", "data-testid": "step-text" });
  #next;

  /** @param {{back: () => void, forward: () => void}} controls */
  constructor({ back, forward }) {
    this.#next = button("Next", forward, { icon: "next", class: "primary", "data-testid": "next" });
    const previous = iconButton("previous", "Previous step of the lesson", back);
    this.bar = el("div", { class: "slide-bar" }, this.#title, this.#place, previous, this.#next);
    const words = el("div", { "aria-live": "polite" }, this.#text);
    this.element = el("section", { class: "slide", "aria-label": "Lesson" }, this.bar, words);
  }

  /** @param {{title: string, text: Step["text"], place: string}} words */
  show({ title, text, place }) {
    setText(this.#title, title);
    setText(this.#place, place);
    if (Array.isArray(text)) return fill(this.#text, formatted(text));
    const parts = partsOf(text).map((part, index) => (index % 2 ? el("b", {}, part) : part));
    fill(this.#text, parts);
  }

  /** @param {string} label says what going forward will do */
  offer(label) {
    setText(find(".label", this.#next), label);
  }
}
