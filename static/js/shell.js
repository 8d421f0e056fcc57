/** What every page shares: the theme, terms, keys and Help. base.html loads it. */

import { bootstrap } from "./ui/bootstrap.js";
import { button, iconButton } from "./ui/button.js";
import { carryLevel } from "./ui/carry.js";
import { find } from "./ui/dom.js";
import { helpMenu } from "./ui/help.js";
import { dismissMenus } from "./ui/menu.js";
import { addShortcuts, listenForShortcuts, showShortcuts } from "./ui/shortcuts.js";
import { isDark, restoreTheme, setDark } from "./ui/theme.js";
import { explainTerms } from "./ui/tooltip.js";

restoreTheme();
explainTerms();
dismissMenus();
carryLevel();
listenForShortcuts();
addShortcuts([{ keys: ["?"], label: "List these keys", action: showShortcuts }]);

const dark = iconButton("moon", "Dark theme", toggleTheme, { class: "quiet theme" });
// A phone's header has room for one button, so there the theme is in the menu.
const darkItem = button("Dark theme", toggleTheme, { class: "quiet theme" });
const keys = { class: "quiet keys" };
find("#utilities").append(
  dark,
  bootstrap.help === undefined
    ? iconButton("help", "Keyboard shortcuts", showShortcuts, keys)
    : helpMenu(bootstrap.help, [button("Keyboard shortcuts", showShortcuts, keys), darkItem]),
);
showTheme();

function toggleTheme() {
  setDark(!isDark());
  showTheme();
}

function showTheme() {
  for (const control of [dark, darkItem]) control.ariaPressed = String(isDark());
}
