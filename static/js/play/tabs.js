/** Which tabs are open, and where this one was before a reload. */

import { newKey } from "../storage/shelf.js";
import { Memory } from "../ui/memory.js";

/** @typedef {{board: string, played: string, undone: string}} Place `board` is a boardKey */

/** @type {Memory<Place>} */
const here = new Memory("sessionStorage", "sokoscope.place.v1");
/**
 * Stored, since a tab that a phone has put to sleep could not answer a question.
 * @type {Memory<string[]>}
 */
const open = new Memory("localStorage", "sokoscope.tabs.v1");
/** A tab that is killed never signs off. */
const MOST_TABS = 100;

export const THIS_TAB = newKey();

addEventListener("pageshow", signOn);
addEventListener("pagehide", () => open.write(otherTabs()));

export function otherTabs() {
  return (open.read() ?? []).filter((tab) => tab !== THIS_TAB);
}

function signOn() {
  if (!open.read()?.includes(THIS_TAB)) open.write([...otherTabs(), THIS_TAB].slice(-MOST_TABS));
}

/** @param {Place} place */
export function rememberPlace(place) {
  signOn();
  here.write(place);
}

/** @param {string} board */
export function placeOn(board) {
  const place = here.read();
  return place?.board === board ? place : null;
}
