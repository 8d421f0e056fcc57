/** The Generate page. */

import { parseLevel } from "../level/level.js";
import { Replay } from "../level/rules.js";
import { generate } from "../net/generating.js";
import { sokText } from "../solution/file.js";
import { lastBatch } from "../storage/batch.js";
import { addLevel } from "../storage/mylevels.js";
import { button } from "../ui/button.js";
import { fill, find, setText } from "../ui/dom.js";
import { download } from "../ui/export.js";
import { plural, sentence } from "../ui/format.js";
import { toast, warn } from "../ui/messages.js";
import { Card } from "./card.js";
import { drawSeed, form, hasRecipe, queryOf, readQuery, readRecipe } from "./form.js";

/** @import { Draft, Recipe } from "../net/types.js" */

const LARGE_SIDE = 16;

const list = find("#levels");
const cancel = /** @type {HTMLButtonElement} */ (find("#cancel"));
const actions = [
  button("Download SOK", downloadAll, { icon: "download" }),
  button("Save all", () => save(...finished), { icon: "plus" }),
];
let work = new AbortController();
/** @type {Draft[]} */
let finished = [];
/** The link of the series on show, if it was made to its end. */
let completed = "";

/**
 * Shows what is kept of the series, and makes the rest.
 * @param {Recipe} recipe
 * @param {{unlessCancelled?: boolean}} options
 */
async function start(recipe, { unlessCancelled = false } = {}) {
  work.abort();
  const mine = new AbortController();
  work = mine;
  const query = queryOf(recipe);
  const last = lastBatch.read();
  const kept = last?.query === query ? last : null;
  finished = [];
  completed = "";
  fill(list);
  list.classList.toggle("large", Math.max(recipe.width, recipe.height) > LARGE_SIDE);
  const working = () => say("running", `Making level ${finished.length + 1} of ${recipe.count}…`);
  const stopped = () => say("cancelled", `Stopped after ${plural(finished.length, "level")}.`);
  /** @type {Card | null} */
  let card = null;
  /** @param {Draft} draft */
  const show = (draft) => {
    if (draft.level <= finished.length) return;
    card ??= new Card(save);
    if (!card.element.isConnected) list.append(card.element);
    card.show(draft);
    if (!draft.final) return;
    card = null;
    if (finished.push(draft) < recipe.count) working();
    if (!kept?.levels.includes(draft)) lastBatch.write({ query, levels: finished });
  };
  working();
  kept?.levels.forEach(show);
  if (kept?.cancelled && unlessCancelled) return stopped();
  try {
    if (finished.length < recipe.count) await generate(recipe, show, mine.signal);
    completed = query;
    say("done", summary(recipe));
  } catch (error) {
    if (work !== mine) return;
    list.querySelector("li:not([data-final])")?.remove();
    if (!mine.signal.aborted) return say("refused", sentence(/** @type {Error} */ (error).message));
    if (finished.length > 0) lastBatch.write({ query, levels: finished, cancelled: true });
    stopped();
  }
}

/** @param {Recipe} recipe */
function summary({ difficulty }) {
  const off = finished.filter((draft) => draft.difficulty_label !== difficulty).length;
  const caveat = off > 0 ? ` ${off} did not come out ${difficulty}.` : "";
  return `${plural(finished.length, "new level")}, each with its solution.${caveat}`;
}

/**
 * @param {"running" | "done" | "cancelled" | "refused"} state
 * @param {string} text
 */
function say(state, text) {
  const status = find("#status");
  status.dataset.value = state;
  setText(status, text);
  cancel.disabled = state !== "running";
  for (const action of actions) action.disabled = finished.length === 0;
}

function downloadAll() {
  const levels = finished.map(({ rows, lurd, title }) =>
    sokText(new Replay(parseLevel(rows), lurd), title),
  );
  download("generated.sok", levels.join("\n"));
}

/** @param {Draft[]} drafts */
async function save(...drafts) {
  try {
    for (const { rows, title, lurd } of drafts) await addLevel({ rows, title, solution: lurd });
    toast(`${plural(drafts.length, "level")} saved to My levels`);
  } catch (error) {
    warn(/** @type {Error} */ (error).message);
  }
}

function followLink() {
  const ignored = readQuery(
    hasRecipe(location.search) ? location.search : (lastBatch.read()?.query ?? ""),
  );
  if (ignored.length > 0) warn(`Ignored in the link: ${ignored.join(", ")}.`);
  const recipe = readRecipe();
  history.replaceState(null, "", queryOf(recipe));
  start(recipe, { unlessCancelled: true });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (queryOf(readRecipe()) === completed) drawSeed();
  const recipe = readRecipe();
  if (queryOf(recipe) !== location.search) history.pushState(null, "", queryOf(recipe));
  start(recipe);
  // On a phone the levels are below the form.
  if (list.offsetTop > form.offsetTop + form.offsetHeight) list.scrollIntoView({ block: "center" });
});
cancel.addEventListener("click", () => work.abort());
addEventListener("popstate", followLink);
fill(find("#actions"), actions);
followLink();
