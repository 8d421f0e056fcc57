/** What the sentence above the drawing says. */

import { button } from "../ui/button.js";
import { plural, sentence } from "../ui/format.js";

/** @import { News } from "../ui/headline.js" */
/** @import { Checks } from "./checks.js" */

const PATIENT_SECONDS = 60;

/**
 * @param {Checks} checks
 * @param {(seconds?: number) => unknown} retry
 * @returns {News}
 */
export function newsOf({ survey, verdict, failure, seconds }, retry) {
  if (failure && !verdict) {
    const title = "The level could not be checked";
    const actions = [button("Try again", () => retry())];
    return {
      kind: "failed",
      title,
      detail: sentence(failure),
      mark: ["warning", "limit"],
      actions,
    };
  }
  if (survey?.error) {
    const detail = sentence(survey.error.message);
    return { kind: "invalid", title: "Not a level yet", detail, mark: ["warning", "invalid"] };
  }
  if (!verdict) {
    const detail = `The solver has up to ${seconds} seconds.`;
    return { kind: "checking", title: "Checking…", detail, mark: ["clock", "limit"] };
  }
  const { status, optimal, remaining_pushes: pushes, lower_bound, values } = verdict;
  const bound = lower_bound ? ` Any solution needs at least ${plural(lower_bound, "push")}.` : "";
  if (status === "unsolvable") {
    const detail = sentence(values.reason.message);
    return { kind: status, title: "No solution exists", detail, mark: ["close", status] };
  }
  if (status === "limit") {
    const longer = button("Try for a minute", () => retry(PATIENT_SECONDS));
    return {
      kind: status,
      title: "No solution was found in time",
      detail: `There may well be one.${bound}`,
      mark: ["clock", status],
      actions: seconds < PATIENT_SECONDS ? [longer] : [],
    };
  }
  if (pushes === 0) {
    const detail = "Every box starts on a goal, so there is nothing to do.";
    return { kind: "solved", title: "Already solved", detail, mark: ["check", "unproved"] };
  }
  return {
    kind: "solved",
    title: `Solvable in ${plural(pushes ?? 0, "push")}`,
    detail: optimal ? "That is proved to be the fewest." : `Fewer may do.${bound}`,
    mark: ["check", optimal ? "proved" : "unproved"],
  };
}
