/** Puts an explorer in the state that a step describes. */

import { Chart } from "../charts/chart.js";
import { frontierChart } from "../explorer/dashboard.js";
import { PANELS } from "../explorer/panels/index.js";
import { el } from "../ui/dom.js";

/** @import { Explorer } from "../explorer/explorer.js" */
/** @import { PanelEntry } from "../explorer/panels/index.js" */
/** @import { Session } from "../explorer/session.js" */
/** @import { Step } from "./api.js" */

/** Long enough to see where a solution starts. */
const SOLUTION_DELAY_MILLISECONDS = 900;

/** @type {PanelEntry} under a lesson's text there is no room for a chart and a panel at once */
const GROWTH = {
  id: "growth",
  label: "Growth",
  mount(element, session) {
    const chart = new Chart(el("canvas"));
    element.append(chart.canvas);
    return { update: () => chart.show(frontierChart(session)) };
  },
};

/** The text is about the open panel, so a solution never takes its place. */
export const LESSON_PANELS = PANELS.filter(({ id }) => id !== "analysis")
  .toSpliced(3, 0, GROWTH)
  .map((entry) => ({ ...entry, staysOpen: true }));

/**
 * @param {Explorer} explorer
 * @param {Step} step
 * @returns {Promise<boolean>} whether its search opened, and no other has replaced it
 */
export async function direct({ session, tabs, stage }, step) {
  const opening = session.open(step.moment);
  const { generation } = session;
  session.mark(step.marks);
  tabs.show(step.panel);
  await opening;
  await arrival(session, generation);
  if (session.generation !== generation || session.error) return false;
  session.setSpeed(step.play ?? 2);
  if (step.play) session.run.play(step.play);
  if (step.pulls) stage.pull();
  if (step.select !== null) session.select(step.select);
  if (step.panel === "solution") {
    setTimeout(() => {
      const player = session.scene?.player;
      if (session.generation === generation && player?.moves === 0) player.toggle();
    }, SOLUTION_DELAY_MILLISECONDS);
  }
  if (step.until !== null) stopAt(session, step.until);
  return true;
}

/**
 * Ends the playing at that step, once. If the user has paused or jumped, the search is theirs.
 * @param {Session} session
 * @param {number} until
 */
async function stopAt(session, until) {
  const { generation } = session;
  while (session.generation === generation && (session.frame?.snapshot.step ?? 0) < until) {
    await new Promise((resolve) => session.addEventListener("change", resolve, { once: true }));
  }
  const { frame } = session;
  if (session.generation === generation && frame?.state !== "paused" && !frame?.seeking) {
    session.run.seek(until);
  }
}

/**
 * @param {Session} session
 * @param {number} generation
 */
async function arrival(session, generation) {
  const underWay = () => !session.error && (!session.frame || session.frame.seeking);
  while (session.generation === generation && underWay()) {
    await new Promise((resolve) => session.addEventListener("change", resolve, { once: true }));
  }
}
