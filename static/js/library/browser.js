/** One collection: a search field, the grid of its levels, and the selected one in detail. */

import { boardKey } from "../level/margin.js";
import { button } from "../ui/button.js";
import { el, fill } from "../ui/dom.js";
import { number, plural } from "../ui/format.js";
import { Menu } from "../ui/menu.js";
import { LevelDetail } from "./detail.js";
import { LevelGrid } from "./grid.js";
import { notesText, titleOf, warningNotes } from "./preview.js";
import { rememberSource } from "./sources.js";

/** @import { Collection, ListedLevel } from "../net/types.js" */
/** @import { Actions } from "./detail.js" */
/** @import { Choice } from "./library.js" */
/** @import { Standings } from "./standings.js" */

export class CollectionBrowser {
  search = el("input", { type: "search", placeholder: "Search", "aria-label": "Search levels" });
  /** @type {ListedLevel[]} */
  #levels = [];
  /** @type {string[]} what each level is searched by, made at the first search */
  #texts = [];
  /** @type {((index: number) => void) | undefined} */
  #removeLevel;
  #source = "";
  /** @type {Standings} */
  #standingOf = () => undefined;
  #count = el("span", { class: "muted", role: "status", "data-testid": "level-count" });
  #tools = el("div", { class: "row" });
  #empty = el("p", { class: "library-empty muted" });
  #hasShown = false;
  /** @type {ListedLevel | undefined} the level now open in the page */
  current;

  /**
   * @param {Actions} actions
   * @param {HTMLElement} bar goes above the grid
   */
  constructor(actions, bar) {
    /** @param {Choice} choice */
    const choose = (choice) => {
      if (this.#levels.some(({ rows }) => rows === choice.rows))
        rememberSource(choice, this.#source);
      actions.choose(choice);
    };
    this.detail = new LevelDetail({ ...actions, choose }, () => this.#cover(false));
    const open = () => this.detail.level?.rows.length && choose(this.detail.level);
    const select = (/** @type {number} */ index) => this.#select(index);
    this.grid = new LevelGrid({ select, tap: () => this.#cover(true), open });
    const footer = el("div", { class: "row library-footer" }, this.#count, this.#tools);
    const list = el("div", { class: "library-list" }, bar, this.#empty, this.grid.element, footer);
    this.element = el("div", { class: "library-browser" }, list, this.detail.element);
    this.search.addEventListener("input", () => this.#filter());
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "ArrowDown") this.grid.element.focus();
      else if (event.key === "Enter") open();
      else return;
      event.preventDefault();
    });
    this.showNothing("Loading…");
  }

  /**
   * @param {string} reason
   * @param {HTMLElement[]} tools
   */
  showNothing(reason, tools = []) {
    this.#levels = [];
    this.#list([], -1);
    fill(this.#empty, reason);
    fill(this.#count);
    fill(this.#tools, tools);
  }

  /**
   * @param {Collection & {source: string, standingOf: Standings}} listing
   * @param {HTMLElement[]} tools
   * @param {(index: number) => void} [removeLevel]
   */
  show({ levels, notes, warnings, source, standingOf }, tools, removeLevel) {
    this.#source = source;
    this.#standingOf = standingOf;
    this.#levels = levels;
    this.#texts = [];
    this.#removeLevel = removeLevel;
    const current = levels.findIndex((level) => this.#isCurrent(level));
    const outsider = current < 0 && this.current;
    if (this.search.value) this.#filter();
    else if (outsider && !this.#hasShown) this.#showOutsider(outsider);
    else this.#list([...levels.keys()], Math.max(current, 0));
    this.#hasShown = true;
    const invalid = levels.filter((level) => level.error).length;
    const listInvalid = () => {
      this.search.value = "invalid";
      this.#filter();
    };
    const about = [...warningNotes(warnings), notesText(notes)].filter(Boolean);
    const name = warnings.length > 0 ? plural(warnings.length, "warning") : "Notes";
    const solved = levels.filter((level) => standingOf(level)?.kind === "solved").length;
    fill(this.#tools, [
      solved > 0 && el("span", { class: "muted" }, `${number(solved)} solved`),
      outsider &&
        button("Level now open", () => {
          this.#showOutsider(outsider);
          this.#cover(true);
        }),
      invalid > 0 && button(`${number(invalid)} invalid`, listInvalid, { icon: "warning" }),
      about.length > 0 &&
        new Menu(name, el("div", { class: "library-text", tabindex: 0 }, about)).element,
      ...tools,
    ]);
  }

  /** Moves the focus to whichever part is in view. */
  focus() {
    (this.element.classList.contains("covered") ? this.detail.back : this.grid.element).focus();
  }

  /** @param {ListedLevel} level the one now open, which is not in the collection */
  #showOutsider(level) {
    this.search.value = "";
    this.#list([...this.#levels.keys()], -1);
    this.detail.show(level, level.title || "Untitled level", {
      isCurrent: true,
      standing: this.#standingOf(level),
    });
  }

  #filter() {
    if (this.#levels.length === 0) return;
    const query = fold(this.search.value).trim();
    if (this.#texts.length === 0) this.#texts = this.#levels.map(searchText);
    const words = query.split(/\s+/);
    const matches = [...this.#levels.keys()].filter((index) =>
      words.every((word) => this.#texts[index].includes(word)),
    );
    const numbered = Number(query.replaceAll(",", "")) - 1;
    const shown = this.#levels[numbered] ? [...new Set([numbered, ...matches])] : matches;
    this.#list(shown, shown[0] ?? -1);
  }

  /**
   * @param {number[]} shown
   * @param {number} selected
   */
  #list(shown, selected) {
    const all = plural(this.#levels.length, "level");
    fill(this.#count, shown.length < this.#levels.length && `${number(shown.length)} of `, all);
    fill(this.#empty, shown.length === 0 && "No level matches.");
    this.element.classList.remove("covered");
    this.grid.element.hidden = shown.length === 0;
    this.grid.show(this.#levels, shown, selected, this.#standingOf);
    if (selected < 0) this.detail.clear();
    else this.#select(selected);
  }

  /** @param {ListedLevel} level */
  #isCurrent(level) {
    return this.current !== undefined && boardKey(level) === boardKey(this.current);
  }

  /** @param {number} index */
  #select(index) {
    const level = this.#levels[index];
    const isCurrent = this.#isCurrent(level);
    const remove = this.#removeLevel?.bind(null, index);
    this.detail.show(level, titleOf(level, index), {
      isCurrent,
      standing: this.#standingOf(level),
      remove,
    });
  }

  /**
   * A narrow screen has room for the grid or the detail, not both.
   * @param {boolean} covered
   */
  #cover(covered) {
    const narrow = getComputedStyle(this.detail.back).display !== "none";
    this.element.classList.toggle("covered", covered && narrow);
    this.focus();
  }
}

/**
 * @param {ListedLevel} level
 * @param {number} index
 */
function searchText(level, index) {
  const { description, author, error } = level;
  const invalid = error ? `invalid ${error.message}` : "";
  return fold(`${titleOf(level, index)} ${description} ${author} ${invalid}`);
}

/**
 * Case and accents do not count.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
