/** Moves that the user asked to see, on a page that cannot show them. Play's link carries them. */

import { levelLink } from "../links/navigation.js";

/** @import { Choice } from "./library.js" */

/** @param {Choice} choice */
export function watchOnPlayPage({ solution = "", watch = "step", ...level }) {
  const link = levelLink("/play", level);
  // After the `#`, since a server would refuse a long solution.
  const moves = new URLSearchParams({ solution, watch });
  location.assign(`${link}${link.includes("#") ? "&" : "#"}${moves}`);
}

/** @returns {Pick<Choice, "solution" | "watch">} */
export function linkedMoves() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const solution = parameters.get("solution")?.match(/^[lurd]+$/i)?.[0];
  return { solution, watch: parameters.get("watch") === "play" ? "play" : "step" };
}
