/** The search page: an explorer, its settings, and the address that holds them. */

import { Explorer } from "../explorer/explorer.js";
import { exportButton } from "../export/saving.js";
import { acceptLevels, openLibrary } from "../library/library.js";
import { Connection } from "../net/connection.js";
import { getCollection } from "../net/http.js";
import { mountClassroom } from "../room/classroom.js";
import { adjustments, SettingsMenus } from "../settings/menus.js";
import { button } from "../ui/button.js";
import { find, setText } from "../ui/dom.js";
import { copy } from "../ui/export.js";
import { clearMessage, toast, warn, watchConnection } from "../ui/messages.js";
import { offerPresentation } from "../ui/presentation.js";
import { addShortcuts } from "../ui/shortcuts.js";
import { throttle } from "../ui/throttle.js";
import { readLink, writeLink } from "./link.js";
import { nextSteps, wayOut } from "./nextsteps.js";

/** @import { Moment } from "../explorer/session.js" */
/** @import { Settings } from "../net/types.js" */

const FIRST_LEVEL = "Two rooms";
/** Browsers refuse more than about three changes of address a second. */
const ADDRESS_PAUSE_MILLISECONDS = 350;

const connection = new Connection();
const explorer = new Explorer(connection.createRun(), {
  nextSteps: (outcome) => nextSteps(outcome, session, { retry, pickLevel, reopen: followAddress }),
  wayOut: wayOut(() => session, retry),
});
/** @type {Explorer["session"]} */
const session = explorer.session;
const menus = new SettingsMenus((changes) =>
  visit({ settings: { ...session.requested, ...changes } }),
);
const levelButton = button("Level", pickLevel, {
  icon: "grid",
  class: "level-button",
  "data-testid": "level",
});
const share = () => copy(new URL(currentLink(), location.href).href, "Link");
/** @type {Settings | null} */
let shownSettings = null;

find("#toolbar").append(
  levelButton,
  ...menus.elements,
  button("Share", share, {
    icon: "link",
    class: "share",
    "aria-label": "Share",
    title: "Copy a link to this moment",
  }),
  exportButton(session),
);
find("main").append(explorer.element);
watchConnection(connection);
explorer.addShortcuts();
offerPresentation();
mountClassroom(explorer, connection);
addShortcuts([{ keys: ["l"], label: "Choose a level", action: pickLevel }]);
session.addEventListener("open", showTitle);
session.addEventListener("change", showSettings);
session.addEventListener(
  "change",
  throttle(saveAddress, () => ADDRESS_PAUSE_MILLISECONDS * (session.running ? 4 : 1)),
);
acceptLevels(openChoice, currentLevel);
addEventListener("popstate", followAddress);
followAddress();

async function followAddress() {
  const { moment, speed, unreadable, ignored } = readLink(location);
  clearMessage();
  menus.show(moment.settings);
  if (ignored.length > 0)
    warn(`Part of this link makes no sense and was ignored: ${ignored.join(", ")}`);
  if (speed) session.setSpeed(speed);
  if (unreadable) return session.refuse(moment, { message: unreadable });
  if (moment.rows.length > 0) return session.open({ ...moment, moves: history.state?.moves });
  const { generation } = session;
  try {
    const { levels } = await getCollection("ladder");
    const { rows, title } = levels.find((level) => level.title === FIRST_LEVEL) ?? levels[0];
    if (session.generation === generation) session.open({ ...moment, rows, title });
  } catch (error) {
    session.refuse(moment, /** @type {Error} */ (error));
  }
}

/**
 * Opens another search, as a new entry in the history.
 * @param {Partial<Moment>} changes
 */
function visit(changes) {
  const { level, title, requested: settings } = session;
  const moment = { rows: level.rows, title, settings, step: 0, ...changes };
  saveAddress();
  history.pushState({ moves: moment.moves }, "", writeLink(moment, session.speed));
  clearMessage();
  return session.open(moment);
}

/** @param {Partial<Settings>} changes */
function retry(changes) {
  visit({ settings: { ...session.requested, ...changes } });
  session.run.jump("end");
}

async function pickLevel() {
  const choice = await openLibrary({ current: currentLevel() });
  if (choice) openChoice(choice);
}

/** @param {import("../library/library.js").Choice} choice */
function openChoice({ rows, title, solution }) {
  visit({ rows, title, moves: solution });
}

function currentLevel() {
  return { rows: session.level.rows, title: session.title };
}

function currentLink() {
  const { level, title, requested: settings, frame, speed } = session;
  return writeLink({ rows: level.rows, title, settings, step: frame?.resume_at }, speed);
}

function saveAddress() {
  // On the way to a link's step, the address must keep that step.
  if (!session.frame || session.frame.seeking) return;
  const link = currentLink();
  if (link !== location.pathname + location.search + location.hash)
    history.replaceState(history.state, "", link);
}

function showTitle() {
  const title = session.title || "Untitled level";
  setText(find(".label", levelButton), title);
  levelButton.ariaLabel = `Level: ${title}`;
  document.title = `${title} · Sokoscope`;
}

function showSettings() {
  if (session.settings === shownSettings) return;
  shownSettings = session.settings;
  menus.show(session.requested, session.settings);
  const adjusted = adjustments(session.requested, session.settings);
  if (adjusted) toast(adjusted);
}
