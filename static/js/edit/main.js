/** The Edit page: the drawing, its text, and the ways out of it. */

import { legendEntry } from "../explorer/stage.js";
import { trimmed } from "../level/margin.js";
import { acceptLevels, openLibrary } from "../library/library.js";
import { job } from "../net/http.js";
import { levelLink, linkedLevel } from "../search/navigation.js";
import { addLevel } from "../storage/mylevels.js";
import { newKey } from "../storage/shelf.js";
import { button } from "../ui/button.js";
import { el, find, setText } from "../ui/dom.js";
import { copy, download } from "../ui/export.js";
import { plural, sentence } from "../ui/format.js";
import { Headline } from "../ui/headline.js";
import { toast, warn } from "../ui/messages.js";
import { addShortcuts } from "../ui/shortcuts.js";
import { throttle } from "../ui/throttle.js";
import { EditBoard } from "./board.js";
import { Checks } from "./checks.js";
import { Draft, keepDraft, keptDraft } from "./draft.js";
import { newsOf } from "./news.js";
import { emptyRoom, marginWalled, sheetOf } from "./sheet.js";
import { Tools } from "./tools.js";
import { Views } from "./views.js";

/** @import { Letter } from "../level/level.js" */
/** @import { Drawing } from "./draft.js" */

/** Browsers refuse more than about three changes of address a second. */
const ADDRESS_PAUSE_MILLISECONDS = 350;
const SAMPLE = [
  "#########",
  "#       #",
  "# @ $   #",
  "#   ##  #",
  "#     . #",
  "#       #",
  "#########",
];

const visit = history.state?.visit ?? newKey();
const draft = new Draft(...firstDrawings(), changed);
const checks = new Checks(render);
const board = new EditBoard(draft, checks);
const tools = new Tools(draft, board);
const headline = new Headline();
const titleField = el("input", {
  "aria-label": "Title",
  placeholder: "Untitled level",
  maxlength: 200,
});
const views = new Views(draft, checks);
const deadEntry = legendEntry("dead", "Dead square");
const tally = el("span", { "data-testid": "tally" });
const undo = button("Undo", () => draft.undo(), { icon: "undo", class: "terse" });
const redo = button("Redo", () => draft.redo(), { icon: "redo", class: "terse" });
const links = {
  "/": el("a", { class: "button" }, "Search it"),
  "/play": el("a", { class: "button primary" }, "Play it"),
};
const stage = el("section", { class: "stage", "aria-label": "Drawing" }, [
  headline.element,
  el("div", { class: "board" }, board.view.canvas),
  el("div", { class: "legend" }, deadEntry, tally),
]);
const side = el("div", { class: "side" }, [
  el("div", { class: "card tools" }, tools.palette, tools.shape),
  views.element,
]);
const clear = () => draft.change({ sheet: emptyRoom(9, 7), title: "" });
const bar = el("div", { class: "workshop-bar" }, [
  el("div", { class: "row" }, undo, redo, button("New", clear, { icon: "plus" })),
  el("div", { class: "row onward" }, Object.values(links)),
]);
const saveAddress = throttle(
  () => history.replaceState({ ...draft.now, visit }, "", levelLink("/edit", level())),
  () => ADDRESS_PAUSE_MILLISECONDS,
);
/** @type {string[] | null} */
let checked = null;
let warned = false;

find("main").append(el("div", { class: "workshop" }, stage, side, bar));
find("#toolbar").append(
  titleField,
  button("Open", pickLevel, { icon: "grid", class: "terse" }),
  button("Save", save, { icon: "check", class: "terse" }),
  button("Download", saveFile, { icon: "download", class: "terse" }),
  button("Share", () => copy(new URL(levelLink("/play", level()), location.href).href, "Link"), {
    icon: "link",
    class: "terse",
  }),
);
titleField.addEventListener("input", () => draft.change({ title: titleField.value }, titleField));
acceptLevels(open, level);
addShortcuts([
  ...[false, true].map((painting) => ({
    keys: ["Up", "Down", "Left", "Right"].map((way) => `${painting ? "Shift+" : ""}Arrow${way}`),
    label: painting ? "Paint a line" : "Move the cursor",
    action: (/** @type {string} */ key) => {
      board.moveCursor(/** @type {Letter} */ (key.split("Arrow")[1][0].toLowerCase()), painting);
    },
  })),
  { keys: ["Space", "Enter"], label: "Paint, or take away", action: () => board.paintAtCursor() },
  {
    keys: [..."#$.@*+"],
    label: "Put that at the cursor",
    action: (key) => board.paintAtCursor(key),
  },
  {
    keys: ["-", "Delete", "Backspace"],
    label: "Clear the square",
    action: () => board.paintAtCursor(" "),
  },
  { keys: ["z", "Ctrl+z"], label: "Undo", action: () => draft.undo() },
  { keys: ["y", "Ctrl+y", "Ctrl+Shift+z"], label: "Redo", action: () => draft.redo() },
  { keys: ["Ctrl+s"], label: "Save to My levels", action: save },
  { keys: ["l"], label: "Open a level", action: pickLevel },
]);
show();

/**
 * What to start with, and the draft that it displaces.
 * @returns {[Drawing, Drawing | null]}
 */
function firstDrawings() {
  const kept = keptDraft();
  const earlier = kept && { sheet: kept.sheet, title: kept.title };
  // The address trails the drawing a little, but another tab may have drawn since.
  const own = kept?.visit === visit ? kept : history.state;
  if (own?.sheet) return [{ sheet: own.sheet, title: own.title }, null];
  const { rows, title, unreadable } = linkedLevel();
  if (unreadable) warn(sentence(unreadable));
  const same = earlier && trimmed(earlier.sheet).join("\n") === rows.join("\n");
  const linked = rows.length > 0 && !same && drawingOf({ rows, title });
  return linked ? [linked, earlier] : [earlier ?? { sheet: SAMPLE, title: "" }, null];
}

/** @param {{rows: string[], title: string}} level */
function drawingOf({ rows, title }) {
  try {
    return { sheet: sheetOf(rows), title };
  } catch (error) {
    warn(`That level cannot be edited: ${/** @type {Error} */ (error).message}.`);
    return null;
  }
}

/** @param {{rows: string[], title: string}} level */
function open(level) {
  draft.change(drawingOf(level) ?? {});
}

async function pickLevel() {
  const choice = await openLibrary({ current: level() });
  if (choice) open(choice);
}

function level() {
  return { rows: trimmed(draft.now.sheet), title: draft.now.title.trim() };
}

function changed() {
  if (!keepDraft({ ...draft.now, visit }) && !warned) {
    warned = true;
    warn("The browser would not store the draft, so only this tab has it. Download it to keep it.");
  }
  show();
}

function show() {
  const { sheet, title } = draft.now;
  if (titleField.value !== title) titleField.value = title;
  document.title = `Edit ${title || "a level"} · Sokoscope`;
  undo.disabled = !draft.canUndo;
  redo.disabled = !draft.canRedo;
  for (const [path, link] of Object.entries(links)) link.href = levelLink(path, level());
  saveAddress();
  if (sheet === checked) return;
  checked = sheet;
  stage.style.setProperty("--aspect", `${sheet[0].length} / ${sheet.length}`);
  tools.render();
  check();
}

/** @param {number} [seconds] */
function check(seconds) {
  checks.run(marginWalled(draft.now.sheet), seconds);
}

function render() {
  board.render();
  views.render();
  headline.show(newsOf(checks, check));
  deadEntry.dataset.value = String(board.dead.length);
  const count = (/** @type {RegExp} */ marks) => draft.now.sheet.join("").match(marks)?.length ?? 0;
  const pieces = `${plural(count(/[$*]/g), "box")}, ${plural(count(/[.*+]/g), "goal")}`;
  setText(
    tally,
    board.open ? `${pieces}. The outer wall is open, so the edge counts as wall.` : pieces,
  );
}

async function save() {
  const { rows, title } = level();
  if (rows.length === 0) return warn("There is nothing to save yet.");
  try {
    await addLevel({ rows, title: title || "Untitled level" });
    toast("Saved to My levels");
  } catch (error) {
    warn(
      `The level was not saved. ${/** @type {Error} */ (error).message} Download it to keep it.`,
    );
  }
}

async function saveFile() {
  const { rows, title } = level();
  const name = title || "Untitled level";
  const plain = { text: `${rows.join("\n")}\n`, warnings: [] };
  // With the server away, the bare rows are a level file too.
  const { text, warnings } = await job("write", { levels: [{ rows, title: name }] }).catch(
    () => plain,
  );
  download(`${name.slice(0, 80)}.sok`, text);
  if (warnings.length > 0) warn(warnings.map(sentence).join(" "));
}
