import { el, uniqueId } from "../ui/dom.js";
import { throttle } from "../ui/throttle.js";

/** @import { Panel, PanelEntry } from "./panels/index.js" */
/** @import { Session } from "./session.js" */

const RACING_PAUSE_MILLISECONDS = 400;

/** Shows one panel at a time, and keeps the hidden ones idle. */
export class Tabs {
  /** @type {Map<string, {element: HTMLElement, panel: Panel, update: () => void}>} */
  #mounted = new Map();
  #body = el("div", { id: uniqueId(), class: "tab-body", role: "tabpanel" });
  #session;
  #entries;
  #tabs;
  /** The tab to go back to when a solution that opened by itself is gone. */
  #before;
  /** The tab last asked for, which shows whenever it suits the algorithm. */
  #wanted;
  #hadSolution = false;
  #lastUpdate = 0;

  /**
   * @param {Session} session
   * @param {PanelEntry[]} entries
   */
  constructor(session, entries) {
    this.#session = session;
    this.#entries = entries;
    this.current = this.#before = this.#wanted = this.#suitable[0].id;
    this.#tabs = entries.map(({ id, label }) => {
      const role = { id: uniqueId(), role: "tab", "aria-controls": this.#body.id };
      return el("button", { type: "button", ...role, onclick: () => this.show(id) }, label);
    });
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#moveFocus(event);
    const list = el("div", { role: "tablist", "aria-label": "Views", onkeydown }, this.#tabs);
    // After a click, the arrow keys should go on stepping the search.
    list.addEventListener("mousedown", (event) => event.preventDefault());
    this.element = el("section", { class: "card tabs" }, list, this.#body);
    session.addEventListener("open", () => this.#unmount());
    session.addEventListener("change", () => this.#changed());
    this.show(this.current);
  }

  /** @param {string} wanted if it does not suit the algorithm, the first tab that does */
  show(wanted) {
    const suitable = this.#suitable;
    const { id } = suitable.find((entry) => entry.id === wanted) ?? suitable[0];
    this.#wanted = wanted;
    if (id !== this.current) {
      this.#mounted.get(this.current)?.panel.hide?.();
      this.#session.showOverlay(null);
      this.#session.showScene(null);
    }
    if (id !== "solution") this.#before = wanted;
    this.current = id;
    this.#entries.forEach((entry, index) => {
      const tab = this.#tabs[index];
      tab.hidden = !suitable.includes(entry);
      tab.ariaSelected = String(entry.id === id);
      tab.tabIndex = entry.id === id ? 0 : -1;
      if (entry.id !== id) return;
      this.#body.setAttribute("aria-labelledby", tab.id);
      tab.parentElement?.scrollTo({
        left: tab.offsetLeft - (tab.parentElement?.offsetLeft ?? 0) - tab.offsetWidth,
      });
    });
    for (const [name, { element }] of this.#mounted) element.hidden = name !== id;
    this.#refresh();
  }

  get #suitable() {
    const kind = this.#session.algorithm.strong ? "strong" : "textbook";
    return this.#entries.filter(({ only = kind }) => only === kind);
  }

  #changed() {
    const suitable = this.#suitable;
    const stale = this.#entries.some(
      (entry, index) => this.#tabs[index].hidden === suitable.includes(entry),
    );
    if (stale) this.show(this.#wanted);
    const { frame, moves } = this.#session;
    const hasSolution = frame?.state === "solved" || (Boolean(moves) && frame?.state === "ready");
    const flipped = hasSolution !== this.#hadSolution;
    this.#hadSolution = hasSolution;
    const stays = this.#entries.find(({ id }) => id === this.current)?.staysOpen;
    if (flipped && !stays && this.#entries.some(({ id }) => id === "solution")) {
      this.show(hasSolution ? "solution" : this.#before);
    } else {
      const tooSoon = performance.now() < this.#lastUpdate + RACING_PAUSE_MILLISECONDS;
      if (!(this.#session.racing && tooSoon)) this.#refresh();
    }
  }

  #refresh() {
    if (!this.#session.frame) return;
    this.#lastUpdate = performance.now();
    (this.#mounted.get(this.current) ?? this.#mount()).update();
  }

  #mount() {
    const session = this.#session;
    const entry = this.#entries.find(({ id }) => id === this.current) ?? this.#entries[0];
    const element = el("div", { class: `panel panel-${entry.id}`, tabindex: 0 });
    this.#body.append(element);
    const panel = entry.mount(element, session);
    const showing = () => element.isConnected && !element.hidden;
    const update = throttle(() => showing() && session.frame && panel.update(session.frame));
    const mounted = { element, panel, update };
    this.#mounted.set(entry.id, mounted);
    return mounted;
  }

  #unmount() {
    this.#mounted.get(this.current)?.panel.hide?.();
    this.#mounted.clear();
    this.#body.replaceChildren();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!shift || event.shiftKey) return;
    event.preventDefault();
    const tabs = this.#tabs.filter(({ hidden }) => !hidden);
    const index = tabs.findIndex(({ ariaSelected }) => ariaSelected === "true");
    const next = tabs.at((index + shift) % tabs.length);
    next?.focus();
    next?.click();
  }
}
