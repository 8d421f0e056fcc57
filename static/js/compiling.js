/** Keeps the note about the engine true. base.html loads it while the engine is not compiled. */

import { ROOT } from "./net/root.js";
import { find } from "./ui/dom.js";

const LOOK_MS = 2000;

async function look() {
  try {
    const { engine } = await (await fetch(`${ROOT}/internal/engine`)).json();
    find("#compiling").hidden = engine !== "compiling";
    find("#uncompiled").hidden = engine !== "interpreted";
    if (engine === "compiled") return;
  } catch {
    // A lost connection has a banner of its own.
  }
  setTimeout(look, LOOK_MS);
}

setTimeout(look, LOOK_MS);
