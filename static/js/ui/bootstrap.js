import { find } from "./dom.js";

/** @import { Bootstrap } from "../net/types.js" */

/**
 * @typedef {object} Choice an entry of solver/search/registry.py
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {boolean} [admissible] of a heuristic
 * @property {boolean} [in_all] of a rule
 * @property {boolean} [plugin] of a heuristic or a rule
 */

/**
 * @typedef {Choice & {offer: import("../net/types.js").Offer, unread: string[]}} Algorithm
 *   `unread` are the settings that it has no use for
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

/** @param {string} name one that the registry lists */
export function algorithmOf(name) {
  return /** @type {Algorithm} */ (choice("algorithm", name));
}
