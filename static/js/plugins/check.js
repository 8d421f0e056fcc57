/** `sokoscope check` in a dialog, for the plugins that the server was started with. */

import { thumbnail } from "../board/thumbnail.js";
import { parseLevel } from "../level/level.js";
import { job } from "../net/http.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Finding, Race, Report } from "../net/types.js" */
/** @import { MenuEntry } from "../net/types.js" */
/** @import { Menu } from "../ui/menu.js" */

const SQUARE = 24;

/**
 * Gives a menu a button for each plugin among its choices.
 * @param {Menu} menu
 * @param {MenuEntry[]} choices
 */
export function offerChecks(menu, choices) {
  for (const { name } of choices.filter(({ plugin }) => plugin)) {
    const open = () => {
      menu.close();
      menu.button.focus();
      showCheck(name);
    };
    const control = button(`Check ${name}`, open, { icon: "check", class: "small" });
    menu.panel.append(el("div", { class: "row menu-footer" }, control));
  }
}

/** @param {string} name */
async function showCheck(name) {
  const attributes = { class: "plugin-check", "aria-live": "polite", "data-testid": "check" };
  const body = el("div", attributes, el("p", {}, "Trying it on every position of small levels…"));
  const closing = new AbortController();
  openDialog(`Check ${name}`, body).addEventListener("close", () => closing.abort());
  try {
    const { summary, findings, races } = await job("check", name, { signal: closing.signal });
    fill(body, [
      el("p", { class: "muted" }, summary),
      ...findings.map(verdict),
      ...races.map(table),
    ]);
  } catch (error) {
    fill(body, el("p", { class: "is-pruned" }, /** @type {Error} */ (error).message));
  }
}

/** @param {Finding} finding */
function verdict({ failures, message, title, pictures }) {
  const figures = pictures.map(({ caption, rows }) => {
    const level = parseLevel(rows);
    const board = thumbnail(level, { width: SQUARE * level.width, height: SQUARE * level.height });
    return el("figure", {}, board, el("figcaption", {}, caption));
  });
  return el("section", { class: failures ? "failed" : "passed" }, [
    el("p", {}, icon(failures ? "close" : "check"), el("b", {}, message)),
    failures > 0 && el("small", {}, `The smallest, from ${title}:`),
    failures > 0 && el("div", { class: "pictures" }, figures),
  ]);
}

/** @param {Race} race */
function table({ caption, headings, rows }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const lines = [row("th", headings), ...rows.map((cells) => row("td", cells))];
  const region = { class: "race", tabindex: 0, role: "group", "aria-label": caption };
  return el("div", region, el("table", {}, el("caption", {}, caption), lines));
}
