/** The Help menu. The manual opens in a tab of its own, so a search or a room goes on. */

import { ROOT } from "../net/root.js";
import { el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { Menu } from "./menu.js";

/**
 * @param {string} topic this page's part of the manual; in the manual itself, ""
 * @param {HTMLElement[]} more buttons to go below the links
 */
export function helpMenu(topic, more) {
  const here = topic && link("Help with this page", topic);
  const items = [...(here ? [here, link("The whole manual", "README.md")] : []), ...more];
  const menu = new Menu("Help", items);
  menu.panel.classList.add("commands");
  for (const item of items) item.addEventListener("click", () => menu.close(), { capture: true });
  fill(menu.button, icon("help"));
  menu.button.title = "Help";
  menu.button.classList.add("quiet", "square");
  menu.button.addEventListener("click", () => {
    const query = new URLSearchParams(location.search || location.hash.slice(1));
    const showsTrace = topic === "explorer.md" && query.has("trace");
    if (here) here.href = address(showsTrace ? "traces.md#in-the-page" : topic);
  });
  return menu.element;
}

/** @param {string} topic */
function address(topic) {
  return `${ROOT}/help/docs/${topic}`;
}

/**
 * @param {string} label
 * @param {string} topic
 */
function link(label, topic) {
  return el("a", { class: "button quiet", href: address(topic), target: "_blank" }, label);
}
