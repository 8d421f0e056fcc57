/** The nodes that leave next, laid out as the queue, stack or priority queue that holds them. */

import { pieces } from "../../board/layers.js";
import { thumbnail } from "../../board/thumbnail.js";
import { el, fill } from "../../ui/dom.js";
import { capitalize, number } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { term } from "../../ui/tooltip.js";
import { markSelected, nodeButton, THUMBNAIL } from "./cards.js";

/** @import { Node } from "../../net/types.js" */
/** @import { Session } from "../session.js" */
/** @import { PanelEntry } from "./index.js" */

const SHOWN = 24;
const SHOWN_WHILE_RUNNING = 8;
const RULES = {
  queue: "the oldest node leaves next",
  stack: "nodes join at the top and leave from the top",
  "priority queue": "the node with the lowest f leaves next",
};

/** @type {PanelEntry["mount"]} */
export function mountFrontier(element, session) {
  let shown = "";
  return {
    async update({ snapshot }) {
      const moment = [
        snapshot.step,
        snapshot.successors.length,
        snapshot.status,
        session.running,
      ].join();
      if (moment !== shown) {
        const limit = session.running ? SHOWN_WHILE_RUNNING : SHOWN;
        const answer = await session.ask("frontier", { limit });
        if (!answer) return;
        render(element, session, answer.value, snapshot.counters.frontier);
        shown = moment;
      }
      markSelected(element, session);
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Session} session
 * @param {Node[]} nodes
 * @param {number} total
 */
function render(element, session, nodes, total) {
  const kind = session.algorithm.frontier ?? "priority queue";
  if (nodes.length === 0)
    return fill(element, el("p", { class: "empty" }, "The frontier is empty."));
  const rest = total - nodes.length;
  const more = rest > 0 && el("li", { class: "more" }, `and ${number(rest)} more`);
  const cards = nodes.map((node, index) => card(session, node, index, kind === "stack"));
  fill(element, [
    el("small", {}, el("b", {}, term(kind, capitalize(kind))), `: ${RULES[kind]}.`),
    el("ol", { class: "cards", "data-kind": kind }, cards, more),
    kind === "queue" &&
      el("small", { class: "queue-ends" }, [
        el("span", {}, icon("left"), " Out at the front"),
        el("span", {}, icon("left"), " In at the back"),
      ]),
  ]);
}

/**
 * @param {Session} session
 * @param {Node} node
 * @param {number} index
 * @param {boolean} small
 */
function card(session, node, index, small) {
  const { id, g, h, f } = node;
  const size = small ? { width: 72, height: 54 } : THUMBNAIL;
  const { informed } = session.algorithm;
  const rank = el("span", { class: "rank" }, index === 0 ? "Next" : index + 1);
  const picker = nodeButton(session, id, [
    thumbnail(session.level, { ...size, layers: [pieces(node)] }),
    el("b", {}, rank, informed && `f = ${number(f)}`),
    el("span", {}, informed ? `g ${number(g)} · h ${number(h)}` : `g = ${number(g)}`),
  ]);
  return el("li", { "data-testid": "waiting" }, picker);
}
