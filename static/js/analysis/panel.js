import { AnalysisView } from "./view.js";

/** @import { PanelEntry } from "../explorer/panels/index.js" */

/** @type {PanelEntry["mount"]} */
export function mountAnalysis(element, session) {
  const view = new AnalysisView();
  element.append(view.element);
  return { update: () => view.show(session.level.rows, session.title), hide: () => view.cancel() };
}
