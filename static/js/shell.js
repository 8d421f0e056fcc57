/** What every page shares: the theme, terms and keys. base.html loads it. */

import { iconButton } from "./ui/button.js";
import { carryLevel } from "./ui/carry.js";
import { find } from "./ui/dom.js";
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

const dark = iconButton("moon", "Dark theme", toggleTheme, { class: "quiet" });
dark.ariaPressed = String(isDark());
const keys = iconButton("help", "Keyboard shortcuts", showShortcuts, { class: "quiet keys" });
find("#utilities").append(dark, keys);

function toggleTheme() {
  setDark(!isDark());
  dark.ariaPressed = String(isDark());
}
