// Gives a page a wide font, and `layoutFaults()`, which lists what is clipped or covered on it.

addEventListener("DOMContentLoaded", () => {
  document.documentElement.style.setProperty("--font", '"DejaVu Sans", Verdana, sans-serif');
});

window.layoutFaults = () => {
  /** Pixels of rounding. */
  const SLACK = 1.5;
  const root = document.documentElement;
  const projected = root.classList.contains("presenting");
  const layer = document.querySelector("dialog[open], .menu.open") ?? document.body;
  const faults = new Set();
  const style = getComputedStyle;

  /** Each line of text, control, canvas and card, with the element that holds it. */
  function* pieces() {
    const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const range = document.createRange();
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const isText = node instanceof Text;
      const element = isText ? node.parentElement : node;
      if (isText ? !node.data.trim() : !node.matches("button, input, canvas, .cards li")) continue;
      if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      // These are out of sight on purpose: the product's name gives way in a full header.
      if (element.closest(".visually-hidden, .skip, .brand, textarea, select")) continue;
      if ([element, element.parentElement].some((one) => style(one).clipPath !== "none")) continue;
      if (isText) range.selectNode(node);
      const name = `"${(node.textContent || element.ariaLabel || element.localName).trim().slice(0, 40)}"`;
      for (const { left, right, top, bottom, height } of (isText ? range : node).getClientRects()) {
        const leading = isText ? height / 6 : 0; // lines may be set closer than the font's own
        const box = { left, right, top: top + leading, bottom: bottom - leading };
        if (right - left > 2) yield { element, isText, name, box };
      }
    }
  }

  /** Whether it sticks out of its button or card, or is cut where nobody would scroll to it. */
  function clipped({ element, isText, box }) {
    for (let holder = isText ? element : element.parentElement; holder !== root; ) {
      const { overflowX, overflowY, display } = style(holder);
      const encloses = isText && holder.matches("button, .card, .cards li");
      if (display !== "contents" && (encloses || overflowX !== "visible")) {
        const edge = holder.getBoundingClientRect();
        if (holder.matches(".toolbar")) return false; // a phone's is swiped
        if (box.left < edge.left - SLACK || box.right > edge.right + SLACK) return true;
        const scrolls = overflowY === "auto" && !(projected && element.closest(".cards"));
        if (box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK) return !scrolls;
      }
      holder = holder.parentElement;
    }
    return box.left < -SLACK || box.right > root.clientWidth + SLACK;
  }

  /** Whether something else lies on it, other than a bar that it can be scrolled from under. */
  function covered({ element, box }) {
    const y = (box.top + box.bottom) / 2;
    return [box.left + 2, (box.left + box.right) / 2, box.right - 2].some((x) => {
      const stack = document.elementsFromPoint(x, y);
      if (!stack.includes(element)) return false;
      return stack.slice(0, stack.indexOf(element)).some((above) => {
        if (element.contains(above) || above.contains(element)) return false;
        const bar = above.closest(".transport, .workshop-bar");
        if (bar && !bar.contains(element) && style(bar).position === "sticky") return false;
        const filled = style(above).backgroundColor !== "rgba(0, 0, 0, 0)";
        return style(above).opacity !== "0" && (filled || above.matches("canvas"));
      });
    });
  }

  const inSight = [];
  for (const piece of pieces()) {
    const { element, isText, name, box } = piece;
    if (clipped(piece)) faults.add(`${name} is clipped`);
    if (covered(piece)) faults.add(`${name} is covered`);
    const middle = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    if (isText && element.contains(document.elementFromPoint(...middle))) inSight.push(piece);
  }
  for (const [index, { name, box }] of inSight.entries()) {
    for (const other of inSight.slice(0, index)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > SLACK && down > SLACK) faults.add(`${name} runs into ${other.name}`);
    }
  }
  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  if (projected && root.scrollHeight > root.clientHeight) faults.add("the page scrolls");
  const wide = root.clientWidth > 1000;
  if (wide && layer.matches(".menu") && layer.scrollHeight > layer.clientHeight) {
    faults.add("the menu scrolls");
  }
  return [...faults];
};
