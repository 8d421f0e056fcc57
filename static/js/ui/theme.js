/** Light or dark, and the colours of tokens.css for canvases. */

import { Memory } from "./memory.js";

const chosen = new Memory("localStorage", "sokoscope.theme.v1", {
  parse: String,
  stringify: String,
});
const root = document.documentElement;
/** @type {Map<string, string>} */
const tokens = new Map();

/**
 * The value of a token: `token("frontier")` is `--frontier`.
 * @param {string} name
 */
export function token(name) {
  const value = tokens.get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`);
  tokens.set(name, value);
  return value;
}

/**
 * A canvas font that scales with the page.
 * @param {number} rems
 */
export function font(rems, weight = 400) {
  return `${weight} ${textSize(rems)}px ${token("font")}`;
}

/**
 * In CSS pixels, and no smaller than presentation mode allows.
 * @param {number} rems
 */
export function textSize(rems) {
  return Math.max(rems, Number(token("least-rems"))) * rem();
}

/** CSS pixels in a rem. */
export function rem() {
  return Number.parseFloat(getComputedStyle(root).fontSize);
}

/** Makes the canvases read the tokens again. */
export function restyle() {
  tokens.clear();
  for (const canvas of document.querySelectorAll("canvas")) {
    canvas.dispatchEvent(new Event("themechange"));
  }
}

export function isDark() {
  return root.dataset.theme === "dark";
}

/** @param {boolean} dark */
export function setDark(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  restyle();
  chosen.write(root.dataset.theme);
}

export function restoreTheme() {
  if (chosen.read() === "dark") setDark(true);
}
