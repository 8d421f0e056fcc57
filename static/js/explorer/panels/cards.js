/** What the lists of small boards share. */

import { el } from "../../ui/dom.js";
import { nodeName } from "../../ui/format.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { Session } from "../../session/session.js" */

export const THUMBNAIL = { width: 100, height: 80 };

/**
 * Selects a node, or lets it go if it is selected.
 * @param {Session} session
 * @param {number} id
 * @param {Child[]} content
 */
export function nodeButton(session, id, content) {
  const onclick = () => session.select(session.selected?.node.id === id ? null : id);
  const name = el("span", { class: "node-name", "data-testid": "node-name" }, nodeName(id));
  const attributes = { type: "button", class: "node-card", "data-node": id, onclick };
  return el("button", attributes, name, content);
}

/**
 * @param {HTMLElement} list
 * @param {Session} session
 */
export function markSelected(list, { selected }) {
  for (const card of list.querySelectorAll(".node-card")) {
    card.ariaPressed = String(card.getAttribute("data-node") === String(selected?.node.id));
  }
}
