import { iconButton } from "../../ui/button.js";

/**
 * A button that gives a panel most of the window. The board stays beside it.
 * @param {HTMLElement} panel
 */
export function enlargeButton(panel) {
  const toggle = () => {
    control.ariaPressed = String(panel.classList.toggle("enlarged"));
    panel.scrollIntoView({ block: "nearest" });
  };
  const look = { class: "quiet small", "aria-pressed": "false" };
  const control = iconButton("enlarge", "Enlarge", toggle, look);
  return control;
}
