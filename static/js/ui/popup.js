/** Shows and hides what floats above the page: menus and the tooltip. CSS sees the class `open`. */

const GAP = 6;

/**
 * Shows a popup below its anchor, or above where there is more room, within the window.
 * @param {HTMLElement} popup
 * @param {{top: number, bottom: number, left: number, width: number}} anchor
 */
export function showPopup(popup, anchor) {
  setOpen(popup, true);
  const { clientWidth, clientHeight } = document.documentElement;
  const below = clientHeight - anchor.bottom;
  const downward = below >= Math.min(anchor.top, popup.scrollHeight + 3 * GAP);
  popup.style.maxHeight = `${(downward ? below : anchor.top) - 2 * GAP}px`;
  popup.style.top = downward ? `${anchor.bottom + GAP}px` : "auto";
  popup.style.bottom = downward ? "auto" : `${clientHeight - anchor.top + GAP}px`;
  const centred = anchor.left + (anchor.width - popup.offsetWidth) / 2;
  const rightmost = clientWidth - popup.offsetWidth - GAP;
  popup.style.left = `${Math.max(GAP, Math.min(centred, rightmost))}px`;
}

/** @param {HTMLElement} popup */
export function hidePopup(popup) {
  setOpen(popup, false);
}

/**
 * A popover is in the top layer, where nothing clips or covers it. Safari 16 has none, and makes
 * do with a z-index.
 * @param {HTMLElement} popup
 * @param {boolean} open
 */
function setOpen(popup, open) {
  popup.classList.toggle("open", open);
  popup.popover = open ? "manual" : null; // eslint-disable-line compat/api
  if (open) popup.showPopover?.(); // eslint-disable-line compat/api
}
