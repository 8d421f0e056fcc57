import { button } from "./button.js";
import { find, setText } from "./dom.js";

/** The button in the toolbar that names the level, and opens the others. */
export class LevelButton {
  /** @param {() => unknown} pick */
  constructor(pick) {
    const look = { icon: /** @type {const} */ ("grid"), class: "level-button" };
    this.element = button("Level", pick, { ...look, "data-testid": "level" });
  }

  /**
   * @param {{rows: string[], title: string}} level
   * @returns {string} the name shown
   */
  show({ rows, title }) {
    const name = title || (rows.length > 0 ? "Untitled level" : "Level");
    setText(find(".label", this.element), name);
    this.element.ariaLabel = `Level: ${name}`;
    return name;
  }
}
