/** The settings: in the form, and in the page's link, `/generate?width=8&boxes=3&seed=42`. */

import { find, setText } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Recipe } from "../net/types.js" */

const NAMES = ["width", "height", "boxes", "empty", "difficulty", "count", "seed"];

export const form = /** @type {HTMLFormElement} */ (find("#recipe"));

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));
}

/** @returns {Recipe} */
export function readRecipe() {
  const entries = NAMES.map((name) => {
    const { value } = field(name);
    return [name, name === "difficulty" ? value : Number(value)];
  });
  return Object.fromEntries(entries);
}

/** @param {Recipe} recipe */
export function queryOf(recipe) {
  const entries = Object.entries(recipe).map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams(entries)}`;
}

/**
 * Fills in the form, and returns the parameters that make no sense.
 * @param {string} search
 */
export function readQuery(search) {
  form.reset();
  drawSeed();
  const ignored = [];
  for (const [name, text] of new URLSearchParams(search)) {
    if (!NAMES.includes(name)) continue;
    const input = field(name);
    const before = input.value;
    input.value = text;
    const taken = input.value === text || Number(input.value) === Number.parseFloat(text);
    if (taken && form.checkValidity()) continue;
    input.value = before;
    ignored.push(`${name}=${text.slice(0, 40)}`);
  }
  showShare();
  return ignored;
}

/** @param {string} search */
export function hasRecipe(search) {
  return [...new URLSearchParams(search).keys()].some((name) => NAMES.includes(name));
}

export function drawSeed() {
  field("seed").value = String(Math.floor(Math.random() * 1_000_000));
}

function showShare() {
  const { width, height, empty } = readRecipe();
  const floor = Math.round(empty * Math.max(width - 2, 0) * Math.max(height - 2, 0));
  setText(find("#empty-share"), `${Math.round(100 * empty)}%, about ${plural(floor, "square")}`);
}

form.addEventListener("input", showShare);
