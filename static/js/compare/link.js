/** The page's links: `/compare?level=…&step=40&lane=algorithm:bfs+prune:none&lane=algorithm:dfs`. */

import { readLink, writeLink } from "../links/search.js";
import { FEWEST_LANES, LOOKS, RACES } from "./lanes.js";

/** @import { Settings, Speed } from "../net/types.js" */

/**
 * A search link's level, step and speed, with lanes that are written in a search link's words.
 * @param {{search: string, hash: string}} address
 */
export function readRaceLink(address) {
  const link = readLink(address);
  const query = new URLSearchParams(address.search || address.hash.slice(1));
  const written = query.getAll("lane");
  const lanes = written.slice(0, LOOKS.length).map((text) => {
    const lane = readLink({ search: text.replaceAll(":", "=").replaceAll(" ", "&"), hash: "" });
    link.ignored.push(...lane.ignored);
    return lane.moment.settings;
  });
  if (written.length > LOOKS.length) link.ignored.push(`more than ${LOOKS.length} lanes`);
  lanes.push(...RACES[0].lanes.slice(lanes.length, lanes.length ? FEWEST_LANES : undefined));
  const limit = query.get("ladder");
  const sound = limit !== null && /^[1-9]\d{0,8}$/.test(limit);
  if (limit !== null && !sound) link.ignored.push(`ladder=${limit.slice(0, 40)}`);
  return { ...link, lanes, ladder: sound ? Number(limit) : null };
}

/**
 * @param {{rows: string[], title: string, step?: number}} moment
 * @param {{lanes: Settings[], speed: Speed, ladder: number | null}} race `ladder` is the most
 *   expansions a rung, if the ladder is shown
 */
export function writeRaceLink({ rows, title, step }, { lanes, speed, ladder }) {
  const parts = lanes.map((settings) => {
    const query = new URLSearchParams(writeLink({ rows: [], settings }).split(/[?#]/)[1]);
    query.delete("level");
    return `&lane=${[...query].map((pair) => pair.map(encodeURIComponent).join(":")).join("+")}`;
  });
  const common = writeLink({ rows, title, step }, speed, "/compare");
  return `${common}${parts.join("")}${ladder ? `&ladder=${ladder}` : ""}`;
}
