/** Telling the user things, in the places that base.html keeps for it. */

import { iconButton } from "./button.js";
import { el, fill, find } from "./dom.js";

const TOAST_MILLISECONDS = 3000;
let toastTimer = 0;

/**
 * For screen readers only.
 * @param {string} text
 */
export function announce(text) {
  find("#announcer").textContent = text;
}

/**
 * A passing confirmation.
 * @param {string} text
 */
export function toast(text) {
  showMessage(el("div", { class: "toast" }, text));
  toastTimer = setTimeout(clearMessage, Math.max(TOAST_MILLISECONDS, text.length * 70));
}

/**
 * A problem, which stays until it is dismissed or replaced.
 * @param {string} text
 */
export function warn(text) {
  const dismiss = iconButton("close", "Dismiss", clearMessage, { class: "quiet small" });
  showMessage(el("div", { class: "toast problem", "data-testid": "problem" }, text, dismiss));
}

export function clearMessage() {
  showMessage(null);
}

/** @param {HTMLElement | null} message */
function showMessage(message) {
  clearTimeout(toastTimer);
  fill(find("#messages"), message);
}

/**
 * Shows the banner for as long as the connection is down.
 * @param {EventTarget & {online: boolean, refusal?: string}} connection
 */
export function watchConnection(connection) {
  const banner = find("#offline");
  const lost = [...banner.childNodes];
  const update = () => {
    const { online, refusal } = connection;
    banner.hidden = online;
    fill(banner, refusal ? [el("b", {}, refusal), " This page will keep trying."] : lost);
  };
  connection.addEventListener("change", update);
  // The first connection gets a moment to open before its absence is news.
  setTimeout(update, 3000);
}
