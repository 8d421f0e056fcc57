/** What to offer beside each result. */

import { toOneLine } from "../level/oneline.js";
import { pluginsUsed, pruneOf, rulesOf } from "../settings/fields.js";
import { bootstrap, choice } from "../ui/bootstrap.js";
import { button } from "../ui/button.js";
import { el } from "../ui/dom.js";

/** @import { Outcome } from "../explorer/outcome.js" */
/** @import { Session } from "../explorer/session.js" */
/** @import { Settings } from "../net/types.js" */

/**
 * @param {Outcome} outcome
 * @param {Session} session
 * @param {{retry: (changes: Partial<Settings>) => void, pickLevel: () => void,
 *   reopen: () => void}} page
 * @returns {HTMLElement[]}
 */
export function nextSteps(
  { kind },
  { settings, requested, level, algorithm },
  { retry, pickLevel, reopen },
) {
  if (kind === "refused") return [button("Try again", reopen)];
  /** @type {(label: string, changes: Partial<Settings>) => HTMLElement} */
  const offer = (label, changes) => button(label, () => retry(changes));
  const another = button("Choose a level", pickLevel);
  const prune = pruneOf(rulesOf(settings.prune).filter((rule) => !choice("prune", rule).plugin));
  if (kind === "proved") {
    const other = algorithm.informed ? "bfs" : "astar";
    return [offer(`Try ${choice("algorithm", other).label}`, { algorithm: other })];
  }
  if (kind === "unproved") {
    const sound = choice("heuristic", settings.heuristic).admissible;
    const heuristic = sound ? settings.heuristic : String(bootstrap.defaults.heuristic);
    const changes = { algorithm: "astar", heuristic, prune, depth_limit: 0 };
    return [offer("Find the fewest with A*", changes)];
  }
  if (kind === "limit") {
    if (pluginsUsed(settings).length > 0) {
      return [
        offer("Try without plugins", { heuristic: String(bootstrap.defaults.heuristic), prune }),
      ];
    }
    if (requested.time_limit || requested.node_limit || requested.depth_limit) {
      return [offer("Lift the limits", { time_limit: 0, node_limit: 0, depth_limit: 0 })];
    }
    const usual = /** @type {Settings} */ (bootstrap.defaults);
    return settings.algorithm === usual.algorithm
      ? [another]
      : [offer("Try the strongest settings", usual)];
  }
  const editor = level.rows.length > 0 && document.querySelector(".site-nav a[href^='/edit']");
  if (!editor) return [another];
  const href = `/edit?${new URLSearchParams({ level: toOneLine(level.rows) })}`;
  return [el("a", { class: "button", href }, "Edit it"), another];
}
