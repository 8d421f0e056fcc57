/** The sentence above a board, with what can be done about it. */

import { el, fill } from "./dom.js";
import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} News
 * @property {string} kind for tests and styles
 * @property {string} title
 * @property {string} [detail]
 * @property {[icon: IconName, tone: "proved" | "unproved" | "unsolvable" | "limit" | "invalid"]} [mark]
 * @property {HTMLElement[]} [actions] those with the same markup are taken to be the same
 */

export class Headline {
  #caption = el("p", { class: "caption", role: "status", "data-testid": "narration" });
  #actions = el("div", { class: "row actions" });
  #said = "";
  element = el("div", { class: "headline" }, this.#caption, this.#actions);

  /** @param {News} news */
  show({ kind, title, detail, mark, actions = [] }) {
    // What has not changed stays, so that it keeps the focus and is not read out again.
    const markup = actions.map((action) => action.outerHTML).join("");
    const said = [kind, title, detail, markup].join("\n");
    if (said === this.#said) return;
    this.#said = said;
    this.#caption.dataset.value = kind;
    const text = el("span", {}, el("b", {}, title), el("small", {}, detail));
    const badge = mark && el("span", { class: "outcome-mark" }, icon(mark[0]));
    fill(this.#caption, el("span", { class: "outcome", "data-value": mark?.[1] }, badge, text));
    if (markup !== this.#actions.innerHTML) fill(this.#actions, actions);
  }
}
