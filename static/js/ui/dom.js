/** Builds elements. Strings only ever become text, so nothing a user wrote can become markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * `el("button", {class: "primary", onclick: go}, "Run")`. A function listens for the event that
 * its name gives; an attribute or child that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces what `parent` holds.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const kept = children.flat().filter(present);
  parent.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Sets text, and leaves the layout alone if it has not changed.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * An element that the template must hold.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

let lastId = 0;

/** An id for tying a label or a menu to its control. */
export function uniqueId() {
  lastId += 1;
  return `ui-${lastId}`;
}

/** @param {unknown} value */
function present(value) {
  return value !== null && value !== undefined && value !== false;
}
