/** What server/export/page.py put into an exported file. */

import { find } from "../ui/dom.js";
import { unpack } from "./recording.js";

/** @import { State } from "../session/state.js" */

/** @type {Pick<State, "step" | "tab" | "layers">} */
export const framing = JSON.parse(find("#framing").textContent ?? "");

/** @returns {Promise<import("./recording.js").Recorded[]>} */
export function unpackAll() {
  const texts = [...document.querySelectorAll("script.recording")];
  return Promise.all(texts.map(({ textContent }) => unpack(textContent ?? "")));
}

find(".brand").removeAttribute("href");
find(".brand").removeAttribute("aria-label");
