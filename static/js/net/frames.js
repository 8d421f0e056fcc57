/** What every source of frames does alike. */

/** @import { Course, Frame, Landmark, RunState } from "./types.js" */

/**
 * @param {Course["going"] | undefined} going
 * @returns {going is Landmark}
 */
export function isLandmark(going) {
  return typeof going === "string" && going !== "max";
}

/**
 * @param {Pick<Frame, "snapshot">} frame
 * @returns {RunState}
 */
export function restingState({ snapshot: { status, step } }) {
  if (status !== "searching") return status;
  return step > 0 ? "paused" : "ready";
}

/**
 * A run that is built anew has no picture to keep during its replay, but the page has.
 * @param {Frame | null} before
 * @param {Frame} frame
 * @returns {Frame}
 */
export function keepPicture(before, frame) {
  if (!before || frame.replayed === null) return frame;
  const { snapshot, routes, history, seconds, memory, solution, result } = before;
  return { ...frame, snapshot, routes, history, seconds, memory, solution, result };
}

/**
 * The picture stands still, and the course is the one to take up when the server answers again.
 * @param {Frame} frame
 * @param {Course} course
 * @returns {Frame}
 */
export function stalled(frame, { resume_at, going }) {
  const state = going ? "running" : restingState(frame);
  const seeking = frame.seeking || resume_at !== frame.resume_at;
  return { ...frame, resume_at, going, state, seeking, replayed: null, rate: 0, stalled: true };
}
