/** Takes a search over a reload. The address cannot: it lags, and a link always opens paused. */

import { Memory } from "../ui/memory.js";

/** @import { Session } from "./session.js" */
/** @import { State } from "./state.js" */

const remembered = new Memory("sessionStorage", "sokoscope.reload.v1");

/**
 * @param {Session} session
 * @returns {Partial<State>} what it was before this page loaded, if that was a reload
 */
export function outliveReloads(session) {
  const before = remembered.read();
  remembered.write(null);
  addEventListener("pagehide", () => {
    const named = { ...session.search, title: session.title }; // the address holds these
    const rest = Object.entries(session.state).filter(([name]) => !(name in named));
    if (named.rows.length > 0)
      remembered.write({ state: JSON.stringify(Object.fromEntries(rest)) });
  });
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return before && load?.type === "reload" ? JSON.parse(before.state) : {};
}
