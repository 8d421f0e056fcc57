import { find } from "./dom.js";

/** Makes the links between pages carry the level that this page's address holds. */
export function carryLevel() {
  const nav = find(".site-nav");
  for (const type of ["pointerover", "focusin", "click"]) nav.addEventListener(type, update);

  function update() {
    const here = new URLSearchParams(location.search || location.hash.slice(1));
    const kept = new URLSearchParams(
      [...here].filter(([name]) => ["level", "title"].includes(name)),
    );
    // A level too long for a query stays after the `#`.
    const tail = kept.has("level") ? `${location.search ? "?" : "#"}${kept}` : "";
    for (const link of nav.querySelectorAll("a")) link.href = link.pathname + tail;
  }
}
