/** One level beside the grid: its board, what its file says of it, and what can be done. */

import { goals, terrain } from "../board/layers.js";
import { BoardView } from "../board/view.js";
import { moveCounts } from "../level/lurd.js";
import { toOneLine } from "../level/oneline.js";
import { writeLink } from "../links/search.js";
import { button } from "../ui/button.js";
import { el, fill } from "../ui/dom.js";
import { copy } from "../ui/export.js";
import { sentence } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { ActionMenu } from "../ui/menu.js";
import { notesText, preview, sizeOf, warningNotes } from "./preview.js";

/** @import { ListedLevel } from "../net/types.js" */
/** @import { Standing } from "./standings.js" */
/** @import { Choice } from "./library.js" */

const MOST_SOLUTIONS = 20;

/**
 * @typedef {object} Actions
 * @property {(choice: Choice) => void} choose
 * @property {(level: Choice) => void} check
 * @property {(level: Choice) => void} save
 */

export class LevelDetail {
  #canvas = el("canvas", { role: "img", "aria-label": "The level's board" });
  #board = new BoardView(this.#canvas);
  #text = el("div", { class: "library-text", tabindex: 0, role: "group", "aria-label": "About" });
  #buttons = el("div", { class: "library-actions" });
  #actions;
  /** @type {Choice | null} */
  level = null;

  /**
   * @param {Actions} actions
   * @param {() => void} back on a narrow screen, where this covers the grid
   */
  constructor(actions, back) {
    this.#actions = actions;
    this.back = button("All levels", back, { icon: "previous", class: "quiet library-back" });
    const parts = [this.back, this.#canvas, this.#text, this.#buttons];
    this.element = el("section", { class: "library-detail", "aria-label": "Level" }, parts);
    this.clear();
  }

  clear() {
    this.level = null;
    this.element.classList.add("empty");
  }

  /**
   * @param {ListedLevel} listed
   * @param {string} title
   * @param {{isCurrent?: boolean, standing?: Standing, remove?: () => void}} options
   */
  show(listed, title, { isCurrent, standing, remove }) {
    const { rows, error, author, description, solutions } = listed;
    const { choose, check, save } = this.#actions;
    const choice = { rows, title };
    const { level, layers } = preview(listed);
    this.level = choice;
    this.element.classList.remove("empty");
    this.#board.show(level, [terrain, goals, ...layers]);
    const facts = [isCurrent && "Open now", sizeOf(listed), author && `by ${author}`];
    const unsaid = listed.notes.filter((note) => !/^\W*(author|description)\s*:/i.test(note));
    const play = (/** @type {string} */ solution) =>
      button(
        `Play solution: ${moveCounts(solution)}`,
        () => choose({ ...choice, solution, watch: "play" }),
        {
          icon: "play",
          class: "small",
        },
      );
    fill(this.#text, [
      el("h3", {}, title),
      el("small", {}, facts.filter(Boolean).join(" · ")),
      standing && el("p", {}, `${standing.label}: ${moveCounts(standing.lurd)}`),
      error && el("p", { class: "invalid" }, icon("warning"), " ", sentence(error.message)),
      description !== "" && el("p", {}, description),
      ...warningNotes(listed.warnings),
      ...[...new Set(solutions)].slice(0, MOST_SOLUTIONS).map(play),
      notesText(unsaid),
    ]);
    this.#text.scrollTop = 0;
    const disabled = rows.length === 0;
    fill(this.#buttons, [
      button(error ? "Open anyway" : "Open this level", () => choose(choice), {
        class: error ? "" : "primary",
        disabled,
      }),
      button("Check a solution", () => check(choice), { disabled: error !== null }),
      !disabled &&
        new ActionMenu("More", {
          "Copy as text": () => copy(`${rows.join("\n")}\nTitle: ${title}\n`, "Level"),
          "Copy as one line": () => copy(toOneLine(rows), "Level"),
          "Copy as a link": () => copy(new URL(writeLink(choice), location.href).href, "Link"),
          ...(remove
            ? { "Remove from My levels": remove }
            : { "Save to My levels": () => save({ ...choice, solution: solutions[0] }) }),
        }).element,
    ]);
  }
}
