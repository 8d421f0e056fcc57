/** The dialog that lists every game, and takes them to and from a file. */

import { thumbnail } from "../board/thumbnail.js";
import { parseLevel } from "../level/level.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { el, fill, setText } from "../ui/dom.js";
import { download } from "../ui/export.js";
import { number, plural, sentence } from "../ui/format.js";
import { exportProgress, importProgress, listProgress } from "./saves.js";
import { counts } from "./side.js";

/** @import { Progress } from "./saves.js" */

const AT_A_TIME = 60;

/**
 * @param {(level: Progress) => unknown} open
 * @param {() => unknown} imported
 */
export function openGames(open, imported) {
  const notice = el("p", { class: "note", role: "status", "data-testid": "games-notice" });
  const list = el("div", { class: "games-list" });
  const picker = el("input", { type: "file", hidden: true });
  const save = button("Export", () => attempt(exportAll), { icon: "download" });
  const load = button("Import", () => picker.click(), { icon: "upload" });
  const about = el("small", {}, "As a SOK file. Importing never replaces a better solution.");
  const dialog = openDialog(
    "My games",
    el("div", { class: "row" }, save, load, about, picker),
    notice,
    list,
  );
  dialog.classList.add("games");
  picker.addEventListener("change", () => attempt(importFile));
  refresh();

  /** @param {() => Promise<string>} action */
  async function attempt(action) {
    setText(notice, await action().catch((error) => sentence(error.message)));
  }

  async function exportAll() {
    const { levels, notice: missing } = await listProgress();
    const { text, warnings } = await exportProgress(levels);
    download("sokoscope-games.sok", text);
    const problems = [...warnings, ...(missing ? [missing] : [])].map(sentence);
    return [`Exported ${plural(levels.length, "level")}.`, ...problems].join(" ");
  }

  async function importFile() {
    const [file] = picker.files ?? [];
    try {
      const { found, changed, skipped } = await importProgress(file);
      const illegal = skipped ? ` Left out ${plural(skipped, "game")} with illegal moves.` : "";
      if (found === 0) return `The file holds no solutions or saved games.${illegal}`;
      return `Read ${plural(found, "level")}; ${number(changed)} had something new.${illegal}`;
    } finally {
      picker.value = "";
      imported();
      await refresh();
    }
  }

  async function refresh(shown = AT_A_TIME) {
    const { levels, notice: missing } = await listProgress();
    if (missing) setText(notice, missing);
    save.disabled = levels.length === 0;
    const more = levels.length > shown && button("Show more", () => refresh(shown + AT_A_TIME));
    const none = levels.length === 0 && el("p", { class: "muted" }, "You have not played yet.");
    fill(list, levels.slice(0, shown).map(card), more, none);
  }

  /** @param {Progress} progress */
  function card(progress) {
    const { rows, title, games, fewestPushes } = progress;
    const onclick = () => {
      dialog.close();
      open(progress);
    };
    return el("button", { type: "button", "data-testid": "game", onclick }, [
      thumbnail(parseLevel(rows), { width: 72, height: 56 }),
      el("span", {}, [
        el("b", {}, title || "Untitled level"),
        fewestPushes && el("small", {}, `Solved: ${counts(fewestPushes)}`),
        games.length > 0 && el("small", {}, `In progress: ${counts(games[0])}`),
        !fewestPushes && games.length === 0 && el("small", {}, "Back at the start"),
      ]),
    ]);
  }
}
