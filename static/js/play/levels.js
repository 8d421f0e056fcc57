/** Which level to offer. */

import { trimmed } from "../level/margin.js";
import { lastShownCollection } from "../library/picker.js";
import { listSources } from "../library/sources.js";
import { getCollection } from "../net/http.js";
import { listProgress } from "./saves.js";

/** The game left unfinished last, or else the first level of the ladder that is not yet solved. */
export async function firstLevel() {
  const played = (await listProgress()).levels;
  if (played[0]?.games.length > 0) return played[0];
  const solved = new Set(played.filter((level) => level.fewestPushes).map(keyOf));
  const { levels } = await getCollection("ladder");
  return levels.find((level) => !solved.has(keyOf(level))) ?? levels[0];
}

/**
 * The next valid level in the collection last browsed, or else in the ladder.
 * @param {{rows: string[]}} current
 */
export async function levelAfter(current) {
  const { sources } = await listSources();
  const key = keyOf(current);
  for (const id of new Set([await lastShownCollection(), "ladder"])) {
    const collection = await sources.find((source) => source.id === id)?.load();
    const levels = collection?.levels.filter((level) => !level.error) ?? [];
    const index = levels.findLastIndex((level) => keyOf(level) === key);
    if (index >= 0) return levels.at(index + 1);
  }
}

/** @param {{rows: string[]}} level */
function keyOf({ rows }) {
  return trimmed(rows).join("\n");
}
