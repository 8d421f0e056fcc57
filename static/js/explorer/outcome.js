/** The five ways in which a search can end, and the two in which it cannot be had. */

import { ServerError } from "../net/errors.js";
import { costOf } from "../session/state.js";
import { pluginsUsed } from "../settings/fields.js";
import { choice } from "../ui/bootstrap.js";
import { el } from "../ui/dom.js";
import { duration, number, plural, sentence } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Session } from "../session/session.js" */

/** @typedef {"proved" | "unproved" | "unsolvable" | "limit" | Fault} OutcomeKind */
/** @typedef {"invalid" | "refused" | "failed"} Fault */
/** @typedef {{kind: OutcomeKind, headline: string, detail: string}} Outcome */

/** @type {Record<OutcomeKind, IconName>} */
const ICONS = {
  proved: "check",
  unproved: "check",
  unsolvable: "close",
  limit: "clock",
  invalid: "warning",
  refused: "clock",
  failed: "warning",
};

/** @type {Record<Fault, string>} */
const HEADLINES = {
  invalid: "This level cannot be searched",
  refused: "The server did not start this search",
  failed: "This search failed",
};

/**
 * @param {NonNullable<Session["error"]>} error
 * @returns {Fault}
 */
export function faultOf(error) {
  if (error.broke) return "failed";
  if (!(error instanceof ServerError)) return "invalid";
  if (error.plugin) return "failed";
  // The server names a square whenever the level is at fault.
  return error.row ? "invalid" : "refused";
}

/**
 * @param {Session} session
 * @returns {Outcome | null}
 */
export function outcomeOf({ error, frame, settings, solution }) {
  if (error) {
    const kind = faultOf(error);
    const blamed = error instanceof ServerError && error.plugin;
    const headline = blamed ? "The plugin failed" : HEADLINES[kind];
    return { kind, headline, detail: sentence(error.message) };
  }
  if (!frame?.result) return null;
  const { status, optimal, pushes, moves, lower_bound, expanded, seconds, message } = frame.result;
  const unit = settings.cost === "moves" ? "move" : "push";
  const effort = `${plural(expanded, "node")} expanded in ${duration(seconds)}.`;
  const bound = lower_bound ? ` Any solution needs at least ${plural(lower_bound, unit)}.` : "";
  const best = solution === null ? null : costOf(solution, settings.cost);
  const plugin = pluginsUsed(settings).length > 0;
  const unsound = plugin || choice("state", settings.state).proves_nothing;
  if (status === "unsolvable") {
    return {
      kind: status,
      headline: "No solution exists",
      detail: `${sentence(message)} ${effort}`,
    };
  }
  if (status !== "solved") {
    const headline = unsound ? "No solution was found" : "Stopped at a limit";
    const held = best === null ? "" : ` The Solution tab has one of ${plural(best, unit)}.`;
    return { kind: "limit", headline, detail: sentence(message) + bound + held };
  }
  const found = (unit === "move" ? moves : pushes) ?? 0;
  const length = Math.min(found, best ?? found);
  const shortened = length < found ? `, shortened to ${number(length)}` : "";
  const solved = `Solved in ${plural(found, unit)}${shortened}`;
  const doubt = plugin ? " No proof may rest on a plugin." : " This state key can lose solutions.";
  const caveat = unsound ? doubt : gapNote(length, lower_bound, unit);
  return optimal || (shortened && !unsound && length === lower_bound)
    ? { kind: "proved", headline: `${solved}, proved the fewest`, detail: effort }
    : { kind: "unproved", headline: `${solved}, not proved the fewest`, detail: effort + caveat };
}

/**
 * How far a solution may be from the minimum, as a sentence to append, if anything is known.
 * @param {number} length
 * @param {number | null | undefined} bound
 * @param {string} unit
 */
export function gapNote(length, bound, unit) {
  if (!bound) return "";
  if (length <= bound) return " No solution is shorter.";
  const gap = number(length - bound);
  return ` Any solution needs at least ${plural(bound, unit)}, so at most ${gap} can be saved.`;
}

/** @param {Outcome} outcome */
export function outcomeCaption({ kind, headline, detail }) {
  const mark = el("span", { class: "outcome-mark" }, icon(ICONS[kind]));
  const text = el("span", {}, el("b", {}, headline), el("small", {}, detail));
  return el("span", { class: "outcome", "data-testid": "outcome", "data-value": kind }, mark, text);
}
