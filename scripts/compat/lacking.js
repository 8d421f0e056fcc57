/** The lint's own test: an exemption that is not needed is an error, so each line must be caught. */

import { button } from "../../static/js/ui/button.js";
import { el } from "../../static/js/ui/dom.js";

const attributes = { closedby: "any" };

el("canvas").getContext("2d")?.reset(); // eslint-disable-line compat/api
el("dialog", attributes); // eslint-disable-line compat/api
el("div", { popover: true }); // eslint-disable-line compat/api
el("div").showPopover(); // eslint-disable-line compat/api
el("div").addEventListener("beforetoggle", () => {}); // eslint-disable-line compat/api
button("Open", () => {}, { popovertarget: "menu" }); // eslint-disable-line compat/api
AbortSignal.any([]); // eslint-disable-line compat/api
requestIdleCallback(() => {}); // eslint-disable-line compat/api
new ToggleEvent("toggle"); // eslint-disable-line compat/api
// @ts-expect-error: tsc's target rules this out too
/a/v.test("a"); // eslint-disable-line escompat/no-regexp-v-flag
