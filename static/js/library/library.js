/** How every page gets a level from its user: a dialog, and dropping or pasting anywhere. */

import { el } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { toast, warn } from "../ui/messages.js";
import { listenForInput, onlyLevel, readAll, remarksOn } from "./input.js";
import { Picker } from "./picker.js";

/**
 * @typedef {object} Choice
 * @property {string[]} rows
 * @property {string} title
 * @property {string} [solution] plain LURD
 * @property {"play" | "step"} [watch] how the user asked to see the solution, which the page must
 *   then show, if only through `watchOnPlayPage`
 */

const stylesheet = new URL("../../css/library.css", import.meta.url).href;
document.head.append(el("link", { rel: "stylesheet", href: stylesheet }));

/**
 * @param {{current?: Choice | null}} options the level now open
 * @returns {Promise<Choice | null>} null if the dialog was dismissed
 */
export function openLibrary({ current = null } = {}) {
  const picker = new Picker(current);
  picker.resume();
  return chosenIn(picker);
}

/**
 * @param {Picker} picker
 * @returns {Promise<Choice | null>}
 */
async function chosenIn(picker) {
  const choice = await picker.choice;
  return choice?.solution ? { watch: "step", ...choice } : choice;
}

/**
 * A single level goes straight to `callback`; a collection opens the dialog.
 * @param {(choice: Choice) => unknown} callback
 * @param {() => Choice | null} current the level that pasted moves are checked against
 */
export function acceptLevels(callback, current = () => null) {
  /** @param {(picker: Picker) => unknown} start */
  const ask = async (start) => {
    const picker = new Picker(current());
    start(picker);
    const choice = await chosenIn(picker);
    if (choice) callback(choice);
  };
  listenForInput(document.body, async (inputs) => {
    toast("Reading…");
    const arrival = await readAll(inputs, current());
    const { opened, problems, target, drawing } = arrival;
    const present = () => ask((picker) => picker.present(arrival));
    if (opened.length === 0) return target || drawing ? present() : warn(problems.join(" "));
    const { collection } = opened[0];
    const single = target ?? (inputs.length === 1 && onlyLevel(collection));
    if (!single) return present();
    toast(`Opened ${single.title}`);
    callback(single);
    if (target) return present();
    const remarks = remarksOn(collection);
    if (remarks.length > 0) warn(remarks.map(sentence).join(" "));
  });
}
