/** A list box of level cards that holds only those in view, so its length costs nothing. */

import { thumbnail } from "../board/thumbnail.js";
import { el, find, uniqueId } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { rem } from "../ui/theme.js";
import { preview, sizeOf, titleOf } from "./preview.js";

/** @import { ListedLevel } from "../net/types.js" */
/** @import { Standings } from "./standings.js" */

/** In rems. */
const CARD = { width: 9.5, height: 10.75, picture: 5.75, padding: 1.5 };
const BADGES = /** @type {const} */ ({ solved: "check", begun: "clock", given: "play" });
const PAINT_MILLISECONDS_A_FRAME = 6;

export class LevelGrid {
  /** @type {ListedLevel[]} */
  #levels = [];
  /** @type {number[]} indices of the levels that are listed */
  #shown = [];
  /** @type {Standings} */
  #standingOf = () => undefined;
  /** A place in `#shown`, or -1. */
  #selected = -1;
  /** @type {Map<number, HTMLElement>} by place */
  #cards = new Map();
  #width = 0;
  #columns = 1;
  #request = 0;
  #content = el("div", { role: "presentation" });
  #on;

  /** @param {Record<"select" | "tap" | "open", (index: number) => void>} on */
  constructor(on) {
    this.#on = on;
    const role = { role: "listbox", tabindex: 0, "aria-label": "Levels" };
    this.element = el("div", { class: "library-grid", ...role }, this.#content);
    this.element.addEventListener("scroll", () => this.#render());
    this.element.addEventListener("keydown", (event) => this.#press(event));
    // A change of height alone, as when a message appears, must not move what the user sees.
    new ResizeObserver(() =>
      this.element.clientWidth === this.#width ? this.#render() : this.#layOut(),
    ).observe(this.element);
  }

  /**
   * @param {ListedLevel[]} levels
   * @param {number[]} shown which of them to list
   * @param {number} selected one of `shown`, or -1
   * @param {Standings} standingOf
   */
  show(levels, shown, selected, standingOf) {
    this.#standingOf = standingOf;
    this.#levels = levels;
    this.#shown = shown;
    this.#selected = shown.indexOf(selected);
    this.element.scrollTop = 0;
    this.#layOut();
  }

  #layOut() {
    const { clientWidth, clientHeight } = this.element;
    this.#width = clientWidth;
    this.#columns = Math.max(1, Math.floor(clientWidth / (CARD.width * rem())));
    const rows = Math.ceil(this.#shown.length / this.#columns);
    this.#content.style.height = `${rows * CARD.height}rem`;
    this.#content.replaceChildren();
    this.#cards.clear();
    if (!clientHeight) return;
    this.#reveal();
    this.#render();
  }

  #reveal() {
    if (this.#selected < 0) return;
    const { scrollTop, clientHeight } = this.element;
    const height = CARD.height * rem();
    const top = Math.floor(this.#selected / this.#columns) * height;
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + height - clientHeight));
  }

  #render() {
    const { scrollTop, clientHeight } = this.element;
    const height = CARD.height * rem();
    const first = Math.max(0, Math.floor(scrollTop / height) - 1) * this.#columns;
    const end = (Math.ceil((scrollTop + clientHeight) / height) + 1) * this.#columns;
    // The selected card stays, since the focus points at it.
    const wanted = new Set(this.#selected < 0 ? [] : [this.#selected]);
    for (let place = first; place < Math.min(end, this.#shown.length); place++) wanted.add(place);
    for (const [place, card] of this.#cards) {
      if (wanted.has(place)) continue;
      card.remove();
      this.#cards.delete(place);
    }
    for (const place of [...wanted].sort((a, b) => a - b)) {
      const card = this.#cards.get(place) ?? this.#addCard(place);
      card.ariaSelected = String(place === this.#selected);
    }
    const active = this.#cards.get(this.#selected);
    if (active) this.element.setAttribute("aria-activedescendant", active.id);
    else this.element.removeAttribute("aria-activedescendant");
    this.#paintSoon();
  }

  /** @param {number} place */
  #addCard(place) {
    const index = this.#shown[place];
    const level = this.#levels[index];
    const title = titleOf(level, index);
    const standing = this.#standingOf(level);
    const position = { "aria-posinset": place + 1, "aria-setsize": this.#shown.length };
    const numbered = title !== `Level ${index + 1}` && el("span", {}, `${number(index + 1)} `);
    const card = el("div", { id: uniqueId(), role: "option", ...position }, [
      el("div", { class: "picture" }),
      el("b", {}, numbered, el("bdi", {}, title)),
      level.error
        ? el("small", { class: "invalid" }, icon("warning"), ` Invalid: ${level.error.message}`)
        : el("small", {}, level.description || sizeOf(level)),
      standing && badge(standing.kind, standing.label),
      level.solutions.length > 0 && badge("given", "Comes with a solution"),
    ]);
    card.addEventListener("click", () => {
      this.#select(place);
      this.#on.tap(index);
    });
    card.addEventListener("dblclick", () => this.#on.open(index));
    Object.assign(card.style, {
      top: `${Math.floor(place / this.#columns) * CARD.height}rem`,
      left: `${((place % this.#columns) * 100) / this.#columns}%`,
      width: `${100 / this.#columns}%`,
      height: `${CARD.height}rem`,
    });
    find(".picture", card).style.height = `${CARD.picture}rem`;
    this.#cards.set(place, card);
    this.#content.append(card);
    return card;
  }

  #paintSoon() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      const deadline = performance.now() + PAINT_MILLISECONDS_A_FRAME;
      const width = Math.floor(this.element.clientWidth / this.#columns - CARD.padding * rem());
      if (width <= 0) return;
      const size = { width, height: CARD.picture * rem() };
      for (const [place, card] of this.#cards) {
        const picture = find(".picture", card);
        if (picture.firstChild) continue;
        const { level, layers } = preview(this.#levels[this.#shown[place]]);
        picture.append(thumbnail(level, { ...size, layers }));
        if (performance.now() > deadline) return this.#paintSoon();
      }
    });
  }

  /** @param {number} place */
  #select(place) {
    this.#selected = place;
    this.#render();
    this.#on.select(this.#shown[place]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const count = this.#shown.length;
    const rows = Math.max(1, Math.floor(this.element.clientHeight / (CARD.height * rem())));
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -this.#columns,
      ArrowDown: this.#columns,
      PageUp: -rows * this.#columns,
      PageDown: rows * this.#columns,
      Home: -count,
      End: count,
    }[event.key];
    if (count === 0 || event.altKey) return;
    if (step) {
      const from = this.#selected < 0 && event.key !== "End" ? -step : this.#selected;
      this.#select(Math.min(Math.max(from + step, 0), count - 1));
      this.#reveal();
    } else if (this.#selected >= 0 && (event.key === "Enter" || event.key === " ")) {
      this.#on[event.key === "Enter" ? "open" : "tap"](this.#shown[this.#selected]);
    } else return;
    event.preventDefault();
  }
}

/**
 * @param {keyof typeof BADGES} kind
 * @param {string} label
 */
function badge(kind, label) {
  const named = { role: "img", "aria-label": label, title: label };
  return el("i", { class: `badge-${kind}`, ...named }, icon(BADGES[kind]));
}
