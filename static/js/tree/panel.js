/** The Tree panel: fetches what the tree lacks, and says what it shows. */

import { saveMenu, searchNote } from "../charts/save.js";
import { enlargeButton } from "../session/panel.js";
import { BOUNDS, canOccur, FATES, ruleOf } from "../session/verdicts.js";
import { button, iconButton } from "../ui/button.js";
import { el, setText } from "../ui/dom.js";
import { number, plural } from "../ui/format.js";
import { addShortcuts } from "../ui/shortcuts.js";
import { Surface } from "../ui/surface.js";
import { token } from "../ui/theme.js";
import { term } from "../ui/tooltip.js";
import { KINDS, Tree } from "./model.js";
import { paintShape } from "./paint.js";
import { TreeView, ZOOM_FACTOR } from "./view.js";

/** @import { PanelEntry } from "../session/panel.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Fate } from "../session/verdicts.js" */
/** @import { Frame } from "../net/types.js" */

const CHUNK = 20_000;
/** At full speed the tree fills in slowly, since fetching it takes time from the search. */
const RACING_CHUNK = 2_000;
const MERGED = "Where nodes crowd, one mark shows their commonest verdict.";
const KEY = "Disc: new. Diamond: cheaper. Bars: duplicate. Cross: pruned. Thick line: solution.";

/** @type {PanelEntry["mount"]} */
export function mountTree(element, session) {
  return new TreePanel(element, session);
}

class TreePanel {
  #tree = new Tree();
  #summary = el("small", { class: "tree-summary", "data-testid": "tree-summary" });
  #detail = el("small", { class: "tree-detail" });
  #solutionKey = el("span", { "data-testid": "tree-solution" }, [
    el("span", { class: "key-solution" }),
    "Solution",
  ]);
  /** @type {number[]} */
  #solution = [];
  /** @type {(() => void) | null} */
  #removeKeys = null;
  #step = -1;
  #session;
  #view;

  /**
   * @param {HTMLElement} element
   * @param {Session} session
   */
  constructor(element, session) {
    const small = { class: "quiet small" };
    const follow = button("Follow", () => view.follow(), {
      ...small,
      title: "Zoom in on the current node, and stay with it",
    });
    const view = new TreeView(this.#tree, {
      select: (id) => session.select(id),
      ruleName: (rule) => ruleOf(rule, session.offer).label,
      painted: (merged) => {
        setText(this.#detail, merged ? MERGED : "Drag, zoom, or pick a node. A number is its f.");
        follow.ariaPressed = String(view.following);
      },
    });
    this.#session = session;
    this.#view = view;
    element.append(
      el("div", { class: "panel-bar" }, [
        iconButton("minus", "Zoom out", () => view.magnify(1 / ZOOM_FACTOR), small),
        iconButton("plus", "Zoom in", () => view.magnify(ZOOM_FACTOR), small),
        button("Fit", () => view.follow(false), small),
        follow,
        this.#summary,
        saveMenu("the tree", () => this.#saveable()),
        enlargeButton(element),
      ]),
      el("div", { class: "plot" }, view.canvas),
      el("div", { class: "legend" }, [
        ...KINDS.filter((fate) => canOccur(fate, session)).map(keyEntry),
        el("span", {}, el("span", { class: "key-current" }), "Current"),
        this.#solutionKey,
      ]),
      this.#detail,
    );
  }

  /** @param {Frame} frame */
  async update(frame) {
    const { step, status, node } = frame.snapshot;
    this.#removeKeys ??= addShortcuts(this.#view.shortcuts());
    // Once the record is full, going on adds nothing to it.
    const full = this.#tree.truncated && step >= this.#step;
    if (!full && (step !== this.#step || !this.#tree.has(node.id))) await this.#fetch();
    if (status !== "solved") {
      if (this.#solution.length > 0) this.#solution = [];
    } else if (this.#solution.length === 0) {
      this.#solution = (await this.#session.ask("solution-path"))?.value ?? [];
    }
    const selected = this.#session.selected?.node.id;
    this.#view.mark({ current: node.id, selected, solution: this.#solution });
    this.#solutionKey.hidden = this.#solution.length === 0;
    this.#solutionKey.dataset.value = String(this.#solution.length);
    this.#summary.dataset.value = String(this.#tree.count);
    setText(this.#summary, this.#describe(frame));
  }

  hide() {
    this.#removeKeys?.();
    this.#removeKeys = null;
  }

  async #fetch() {
    const tree = this.#tree;
    while (this.#removeKeys) {
      const limit = this.#session.racing ? RACING_CHUNK : CHUNK;
      const answer = await this.#session.ask("tree", { first: tree.parent.length, limit });
      if (!answer) return;
      this.#view.holdStill(() => tree.add(answer.value, this.#session));
      const complete = tree.count === answer.value.available;
      this.#step = complete ? answer.step : Infinity;
      if (complete || this.#session.racing) return;
    }
  }

  /** @param {Frame} frame */
  #describe({ snapshot: { threshold } }) {
    const { count, truncated, rounds } = this.#tree;
    const size = truncated ? `Cut off at the first ${number(count)} nodes` : plural(count, "node");
    if (threshold === null) return size;
    return `${size}; ${truncated ? "now" : `round ${rounds.length},`} threshold ${number(threshold)}`;
  }

  #saveable() {
    const { parent, depth, step, verdict, f, count } = this.#tree;
    const [summary, detail] = [this.#summary.textContent, this.#detail.textContent];
    const bounded = BOUNDS.some((bound) => canOccur(bound, this.#session));
    const key = bounded ? `${KEY} Square: stopped by a threshold or limit.` : KEY;
    return {
      title: "Search tree",
      notes: [`${searchNote(this.#session)} · ${summary}`, key, detail === MERGED ? MERGED : ""],
      chart: { description: "", paint: this.#view.paint.bind(this.#view) },
      table: () => ({
        columns: ["node", "parent", "depth", "step", "verdict", "f"],
        rows: parent
          .slice(0, count)
          .map((above, id) => [
            id,
            above < 0 ? null : above,
            depth[id],
            step[id],
            verdict[id],
            f[id],
          ]),
      }),
    };
  }
}

/** @param {Fate} fate */
function keyEntry(fate) {
  const { label, colour } = FATES[fate];
  const shape = new Surface(el("canvas", { "aria-hidden": "true" }), (context) => {
    context.fillStyle = context.strokeStyle = token(colour);
    paintShape(context, fate, shape.width / 2, shape.height / 2, shape.width * 0.4);
  });
  return el("span", {}, shape.canvas, term(fate, label));
}
