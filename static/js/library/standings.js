/** How far the user has got with each level. */

import { boardKey } from "../level/margin.js";
import { listProgress } from "../storage/games.js";

/** @typedef {{kind: "solved" | "begun", label: string, lurd: string}} Standing */
/** @typedef {(level: {rows: string[]}) => Standing | undefined} Standings */

/** @returns {Promise<Standings>} */
export async function loadStandings() {
  const { levels } = await listProgress();
  const played = new Map(levels.map((progress) => [boardKey(progress), progress]));
  return (level) => {
    const { fewestPushes, games = [] } = played.get(boardKey(level)) ?? {};
    if (fewestPushes) return { kind: "solved", label: "Solved by you", lurd: fewestPushes };
    if (games.length > 0) return { kind: "begun", label: "Begun by you", lurd: games[0] };
  };
}
