import { find } from "./dom.js";

/** @import { Bootstrap } from "../net/types.js" */

/**
 * @typedef {object} Choice an entry of solver/search/registry.py
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {"queue" | "stack" | "priority queue"} [frontier] of an algorithm
 * @property {boolean} [informed] of an algorithm
 * @property {boolean} [optimal] of an algorithm
 * @property {boolean} [strong] of an algorithm
 * @property {boolean} [admissible] of a heuristic
 * @property {boolean} [in_all] of a rule
 * @property {boolean} [plugin] of a heuristic or a rule
 */

/** @type {Omit<Bootstrap, "choices" | "techniques"> & {choices: Record<string, Choice[]>, techniques: Choice[], defaults: Record<string, string | number>}} */
export const bootstrap = JSON.parse(find("#bootstrap").textContent ?? "");

/**
 * The registry's entry. One that the registry lacks goes by its bare name.
 * @param {string} setting
 * @param {string | number} name
 * @returns {Choice}
 */
export function choice(setting, name) {
  const known = bootstrap.choices[setting]?.find((entry) => entry.name === name);
  return known ?? { name: String(name), label: String(name), description: "" };
}
