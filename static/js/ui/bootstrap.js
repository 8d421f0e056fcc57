import { find } from "./dom.js";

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

/**
 * @typedef {object} Bootstrap what the server writes into every page
 * @property {Record<string, Choice[]>} choices by setting
 * @property {Choice[]} techniques what a strong algorithm can do without
 * @property {Record<string, string>} aliases of algorithms
 * @property {import("../net/types.js").Settings & Record<string, string | number>} defaults
 * @property {{label: string, idea: string, settings: import("../net/types.js").Settings}[]} ladder
 * @property {boolean} compiled
 * @property {boolean} [recorded] in an exported page, which has no server
 * @property {string} version
 */

/** @type {Bootstrap} */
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
