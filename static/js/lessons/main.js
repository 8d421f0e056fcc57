/** The lessons page: the list, or with `?lesson=…&step=…` a lecture. */

import { Explorer } from "../explorer/explorer.js";
import { writeLink } from "../links/search.js";
import { Connection } from "../net/connection.js";
import { mountClassroom } from "../room/classroom.js";
import { NO_MARKS } from "../session/state.js";
import { button } from "../ui/button.js";
import { el, fill, find } from "../ui/dom.js";
import { clearWarning, watchConnection } from "../ui/messages.js";
import { offerPresentation } from "../ui/presentation.js";
import { addShortcuts } from "../ui/shortcuts.js";
import { getLesson, listLessons } from "./api.js";
import { lessonCard } from "./contents.js";
import { LESSON_PANELS } from "./director.js";
import { Lecture } from "./lecture.js";

const query = new URLSearchParams(location.search);
const entries = await listLessons().catch((error) => [{ id: "", fault: String(error.message) }]);
const lessons = entries.flatMap((entry) => ("fault" in entry ? [] : [entry]));
const faults = entries.flatMap((entry) => ("fault" in entry ? [entry.fault] : []));
const wanted = query.get("lesson");

if (wanted === null) showContents(faults);
else await give(wanted, (Number.parseInt(query.get("step") ?? "", 10) || 1) - 1);

/** @param {string[]} problems */
async function showContents(problems) {
  /** @param {string} text */
  const note = (text) => el("p", { class: "note", "data-testid": "fault" }, text);
  fill(find("#faults"), problems.map(note));
  fill(find("#lesson-list"), lessons.map(lessonCard));
  find("#contents").hidden = false;
  // Some faults show only when the searches are run, and should not wait for the lecture.
  for (const { id } of lessons.filter(({ own }) => own)) {
    await getLesson(id).catch(({ message }) => {
      if (!problems.includes(message)) find("#faults").append(note(message));
    });
  }
}

/**
 * @param {string} id
 * @param {number} index
 */
async function give(id, index) {
  const connection = new Connection();
  const explorer = new Explorer(connection.createRun(), {
    panels: LESSON_PANELS,
    nextSteps: ({ kind }) =>
      ["refused", "failed"].includes(kind) ? [button("Try again", restart)] : [],
  });
  const { session } = explorer;
  const lecture = new Lecture(lessons, explorer, mountClassroom(explorer, connection));
  const { slide } = lecture;

  function restart() {
    clearWarning();
    lecture.show();
  }

  function openInSearch() {
    location.assign(writeLink(session.state));
  }

  try {
    await lecture.open(id, index);
  } catch (error) {
    return showContents([...new Set([/** @type {Error} */ (error).message, ...faults])]);
  }
  document.body.classList.add("lecture");
  find("main").append(slide.element, explorer.element);
  watchConnection(connection);
  explorer.addShortcuts();
  addShortcuts([
    {
      keys: ["ArrowRight", "PageDown"],
      label: "Lesson: go on",
      action: () => lecture.forward(),
      exclusive: true,
    },
    {
      keys: ["ArrowLeft", "PageUp"],
      label: "Lesson: go back",
      action: () => lecture.back(),
      exclusive: true,
    },
    {
      keys: [",", "."],
      label: "Step the search back, forward",
      action: (key) => session.advance(key === "," ? -1 : 1),
    },
    { keys: ["0"], label: "Lesson: set this step up again", action: restart },
    {
      keys: ["h"],
      label: "Show all that the step hides",
      action: () =>
        session.set({
          marks: NO_MARKS,
          layers: session.layers.filter((word) => !word.startsWith("no-")),
        }),
    },
    { keys: ["s"], label: "Open this moment in Search", action: openInSearch },
  ]);
  // A projector has no row to spare, so the step's title takes the navigation's place.
  offerPresentation((presenting) =>
    (presenting ? find("#toolbar") : slide.element).prepend(slide.bar),
  );
}
