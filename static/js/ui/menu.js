/** Menus on the browser's popover, which brings Escape, light dismissal and focus order. */

import { button } from "./button.js";
import { el, setText, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{name: string, label: string, description?: string}} Option */

const GAP = 6;

/**
 * Puts an open popover below its anchor, or above where there is more room, within the window.
 * @param {HTMLElement} popover
 * @param {{top: number, bottom: number, left: number, width: number}} anchor
 */
export function place(popover, anchor) {
  const { clientWidth, clientHeight } = document.documentElement;
  const below = clientHeight - anchor.bottom;
  const downward = below >= Math.min(anchor.top, popover.scrollHeight + 3 * GAP);
  popover.style.maxHeight = `${(downward ? below : anchor.top) - 2 * GAP}px`;
  popover.style.top = downward ? `${anchor.bottom + GAP}px` : "auto";
  popover.style.bottom = downward ? "auto" : `${clientHeight - anchor.top + GAP}px`;
  const centred = anchor.left + (anchor.width - popover.offsetWidth) / 2;
  const rightmost = clientWidth - popover.offsetWidth - GAP;
  popover.style.left = `${Math.max(GAP, Math.min(centred, rightmost))}px`;
}

/** A button that opens a panel of any content. Put `element` in the page. */
export class Menu {
  #label = el("span", { class: "label" });
  #name;

  /**
   * @param {string} name what the menu sets; the button's text until `label` is set
   * @param {(Child | Child[])[]} content
   */
  constructor(name, ...content) {
    const id = uniqueId();
    this.#name = name;
    this.button = el("button", { type: "button", popovertarget: id }, this.#label, icon("expand"));
    const role = { role: "group", "aria-label": name };
    this.panel = el("div", { id, class: "menu", popover: true, ...role }, ...content);
    this.element = el("div", { class: "menu-anchor" }, this.button, this.panel);
    this.label = name;
    this.panel.addEventListener("beforetoggle", () => {
      requestAnimationFrame(() => place(this.panel, this.button.getBoundingClientRect()));
    });
  }

  /** @param {string} text */
  set label(text) {
    setText(this.#label, text);
    const spoken = text.includes(this.#name) ? text : `${this.#name}: ${text}`;
    this.button.setAttribute("aria-label", spoken);
  }

  close() {
    this.panel.hidePopover();
  }
}

/** A menu of buttons, each of which closes it. */
export class ActionMenu extends Menu {
  /**
   * @param {string} name
   * @param {Record<string, () => unknown>} actions by label
   */
  constructor(name, actions) {
    const items = Object.entries(actions).map(([label, go]) =>
      button(label, go, { class: "quiet" }),
    );
    super(name, items);
    this.panel.classList.add("commands");
    for (const item of items) item.addEventListener("click", () => this.close(), { capture: true });
  }
}

/** Radio buttons, or with `multiple` check boxes, each with a label and a description. */
export class OptionList {
  #inputs;

  /**
   * @param {string} legend
   * @param {Option[]} options
   * @param {(chosen: string[]) => void} onChange
   * @param {{multiple?: boolean, segmented?: boolean}} look segmented is one row, of labels only
   */
  constructor(legend, options, onChange, { multiple = false, segmented = false } = {}) {
    const kind = { type: multiple ? "checkbox" : "radio", name: uniqueId() };
    this.#inputs = options.map((option) => el("input", { ...kind, value: option.name }));
    const rows = options.map(({ label, description }, index) => {
      const detail = description && !segmented && el("small", {}, description);
      const text = el("span", {}, el("b", {}, label), detail);
      return el("label", { title: segmented && description }, this.#inputs[index], text);
    });
    this.element = el(
      "fieldset",
      { class: segmented ? "segmented" : "options", onchange: () => onChange(this.chosen) },
      el("legend", {}, legend),
      el("div", {}, rows),
    );
  }

  get chosen() {
    return this.#inputs.filter((input) => input.checked).map((input) => input.value);
  }

  set chosen(names) {
    for (const input of this.#inputs) input.checked = names.includes(input.value);
  }
}

/** A menu for picking one option. Its button shows the one picked. */
export class ChoiceMenu extends Menu {
  #options;
  #list;

  /**
   * @param {string} name
   * @param {Option[]} options
   * @param {(name: string) => void} onChange
   */
  constructor(name, options, onChange) {
    super(name);
    this.#options = options;
    this.#list = new OptionList(name, options, ([chosen]) => {
      this.value = chosen;
      onChange(chosen);
    });
    this.panel.append(this.#list.element);
    // Arrow keys browse the options with the menu open; a pointer or Enter settles on one.
    this.#list.element.addEventListener("click", (event) => event.detail > 0 && this.close());
    this.#list.element.addEventListener("keyup", (event) => event.key === "Enter" && this.close());
  }

  /** @param {string} name */
  set value(name) {
    this.#list.chosen = [name];
    this.label = this.#options.find((option) => option.name === name)?.label ?? name;
  }
}
