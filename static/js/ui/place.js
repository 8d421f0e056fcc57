import { find } from "./dom.js";

/**
 * A wide screen has room for a control in the search's bar; a narrow one has it in the toolbar.
 * @param {HTMLElement} control
 * @param {HTMLElement} bar
 */
export function placeWhereItFits(control, bar) {
  const narrow = matchMedia("(max-width: 64rem)");
  const place = () => (narrow.matches ? find("#toolbar") : bar).append(control);
  narrow.addEventListener("change", place);
  place();
}
