/** The solution player, on the search's solution or on moves that the user brought. */

import { Replay } from "../../level/rules.js";
import { Run } from "../../net/run.js";
import { SolutionPlayer } from "../../solution/player.js";
import { Shortening } from "../../solution/shorten.js";
import { button } from "../../ui/button.js";
import { el, fill } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { addShortcuts } from "../../ui/shortcuts.js";
import { gapNote } from "../outcome.js";

/** @import { Session } from "../session.js" */
/** @import { PanelEntry } from "./index.js" */

/** @type {PanelEntry["mount"]} */
export function mountSolution(element, session) {
  /** @type {SolutionPlayer | null} */
  let player = null;
  /** @type {string | null | undefined} */
  let loaded;
  /** @type {(() => void) | null} */
  let removeShortcuts = null;

  /** @type {Shortening | null} */
  let shortening = null;

  /** @param {Replay} replay */
  function showShorter(replay) {
    const shown = removeShortcuts !== null;
    hide();
    player = load(element, session, replay.lurd, false);
    if (shortening) player?.element.append(shortening.element);
    if (shown) show();
  }

  function show() {
    if (!player || removeShortcuts) return;
    removeShortcuts = addShortcuts(player.shortcuts());
    if (session.selected) session.select(null);
    player.repaint();
  }

  function hide() {
    player?.pause();
    removeShortcuts?.();
    removeShortcuts = null;
  }

  return {
    hide,
    update({ result }) {
      const lurd = result?.lurd ?? (session.moves || null);
      if (lurd !== loaded) {
        hide();
        session.showScene(null);
        loaded = lurd;
        player = load(element, session, lurd, result?.status === "solved");
        shortening?.discard();
        const hasServer = session.run instanceof Run;
        shortening =
          hasServer && player?.replay.solved ? new Shortening(player.replay, showShorter) : null;
        if (shortening) player?.element.append(shortening.element);
      }
      show();
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Session} session
 * @param {string | null} lurd
 * @param {boolean} found by the search, whose result is then the caption
 */
function load(element, session, lurd, found) {
  if (lurd === null) {
    const finish = button("Search to the end", () => session.run.jump("end"), { icon: "last" });
    const text = el("p", {}, "When the search finds a solution, you can play it here.");
    fill(element, el("div", { class: "empty" }, text, finish));
    return null;
  }
  let replay;
  try {
    replay = new Replay(session.level, lurd);
  } catch (error) {
    fill(element, el("p", { class: "empty" }, /** @type {Error} */ (error).message));
    return null;
  }
  const length = `${plural(replay.pushes.length, "push")} and ${plural(replay.lurd.length, "move")}`;
  const verdict = replay.solved
    ? "These moves solve the level"
    : "These moves do not finish the level";
  const [cost, unit] =
    session.settings.cost === "moves"
      ? [replay.lurd.length, "move"]
      : [replay.pushes.length, "push"];
  const gap = replay.solved && gapNote(cost, session.frame?.result?.lower_bound, unit);
  const caption = found ? [] : [el("b", {}, verdict), `: ${length}.`, gap && el("small", {}, gap)];
  /** @type {SolutionPlayer} */
  const player = new SolutionPlayer(replay, session.title, (layers) => {
    if (session.selected) session.select(null);
    session.showScene({ caption, layers, player, advance: (delta) => player.stepPush(delta) });
  });
  fill(element, player.element);
  return player;
}
