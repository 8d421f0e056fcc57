import { el, setText } from "../ui/dom.js";
import { Surface } from "../ui/surface.js";
import { Chart } from "./chart.js";
import { saveMenu } from "./save.js";

/** @import { ChartSpec } from "./chart.js" */
/** @import { Table } from "./csv.js" */
/** @import { Drawing } from "./save.js" */

/**
 * @typedef {object} Content
 * @property {string} hint what to see in it or, with no chart, why there is none
 * @property {string | false} [note] how the data is binned or sampled
 * @property {ChartSpec | Drawing} [chart] a figure keeps to one of the two kinds
 * @property {() => Table} [table]
 */

/** A chart with a title, a line on what to see in it, and a menu to save it. */
export class Figure {
  #canvas = el("canvas", { role: "img" });
  #hint = el("span");
  #note = el("i");
  /** @type {Content} */
  #content = { hint: "" };
  /** @type {Chart | undefined} */
  #chart;
  /** @type {Surface | undefined} */
  #surface;
  #save;

  /**
   * @param {string} title
   * @param {() => string[]} about what a saved picture must say that the page shows elsewhere
   * @param {HTMLElement[]} controls
   */
  constructor(title, about, ...controls) {
    this.#save = saveMenu(title, () => {
      const { hint, note, chart, table } = this.#content;
      return chart && table ? { title, notes: [...about(), hint, note || ""], chart, table } : null;
    });
    this.element = el("section", { class: "chart-figure", "aria-label": title }, [
      el("header", {}, el("h2", {}, title), controls, this.#save),
      el("small", {}, this.#hint, " ", this.#note),
      el("div", { class: "plot" }, this.#canvas),
    ]);
    this.show(this.#content);
  }

  /** @param {Content} content */
  show(content) {
    const { hint, note, chart } = content;
    this.#content = content;
    setText(this.#hint, hint);
    setText(this.#note, note || "");
    this.element.classList.toggle("blank", !chart);
    if (!chart) return;
    if ("paint" in chart) {
      this.#canvas.ariaLabel = chart.description;
      this.#surface ??= new Surface(this.#canvas, (context) => this.#paint(context));
      this.#surface.invalidate();
    } else {
      this.#chart ??= new Chart(this.#canvas);
      this.#chart.show(chart);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const { chart } = this.#content;
    if (chart && "paint" in chart && this.#surface) chart.paint(context, this.#surface);
  }
}
