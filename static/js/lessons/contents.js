/** The list of lessons. */

import { thumbnail } from "../board/thumbnail.js";
import { parseLevel } from "../level/level.js";
import { iconButton } from "../ui/button.js";
import { el } from "../ui/dom.js";
import { download } from "../ui/export.js";
import { plural } from "../ui/format.js";
import { lessonLink } from "./link.js";

/** @import { LessonSummary } from "../net/types.js" */

/**
 * @param {LessonSummary} lesson
 * @param {number} index
 */
export function lessonCard({ id, title, summary, steps, rows, source }, index) {
  const save = () => download(`${id}.toml`, source);
  return el("li", { class: "card" }, [
    thumbnail(parseLevel(rows), { width: 112, height: 90 }),
    el("div", {}, [
      el("h2", {}, el("a", { href: lessonLink(id) }, `${index + 1}. ${title}`)),
      el("p", {}, summary, " ", el("small", {}, plural(steps, "step"))),
    ]),
    source !== "" &&
      iconButton("download", `Download the file of “${title}”`, save, { class: "quiet" }),
  ]);
}
