/** A viewer's place in a room, which it takes again after any interruption. */

import { OfflineError } from "../net/errors.js";
import { Memory } from "./memory.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Parts } from "./types.js" */

const RETRY_MILLISECONDS = 1500;
const remembered = new Memory("localStorage", "sokoscope.voter.v1");

/** Fires "change" (detail: the parts that changed), and "reopened" when a lost room is back. */
export class Membership extends EventTarget {
  code = "";
  /** @type {Parts} */
  parts = {};
  /** Why the server turns this viewer away, though it was in the room before. */
  refusal = "";
  /** @type {{poll: string, option: number | null} | null} */
  vote = null;
  #life = "";
  #voter = "";
  #retry = 0;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    connection.addEventListener("change", () => this.#rejoin());
    connection.addEventListener("message", (event) => {
      const { name, data } = /** @type {CustomEvent} */ (event).detail;
      if (name === "room") this.#change(data);
    });
  }

  /** @param {string} code */
  async join(code) {
    if (code !== this.code) this.#voter = voterFor(code);
    await this.#connection.ready();
    const { life, vote } = await this.#connection.request("join", { code, voter: this.#voter });
    if (this.#life && life !== this.#life) this.dispatchEvent(new Event("reopened"));
    this.code = code;
    this.vote = vote;
    this.#life = life;
    this.refusal = "";
    this.#change({});
  }

  /** @param {number} option */
  async cast(option) {
    const vote = { poll: this.parts.poll?.id ?? "", option };
    await this.#connection.request("vote", vote);
    this.vote = vote;
    this.#change({});
  }

  /**
   * @param {string} question
   * @param {object} parameters
   */
  look(question, parameters) {
    return this.#connection.request("look", { question, ...parameters });
  }

  async #rejoin() {
    clearTimeout(this.#retry);
    const over = this.parts.status === "ended" || this.parts.status === "expired";
    if (!this.code || over || !this.#connection.online) return;
    try {
      await this.join(this.code);
    } catch (error) {
      if (error instanceof OfflineError) return;
      this.refusal = /** @type {Error} */ (error).message;
      this.#change({ poll: null });
      this.#retry = setTimeout(() => this.#rejoin(), RETRY_MILLISECONDS * (0.5 + Math.random()));
    }
  }

  /** @param {Parts} changes */
  #change(changes) {
    Object.assign(this.parts, changes);
    this.dispatchEvent(new CustomEvent("change", { detail: changes }));
  }
}

/**
 * A random token that keeps a browser to one vote. Each room gets another, so it traces nobody.
 * @param {string} code
 */
function voterFor(code) {
  const before = remembered.read();
  if (before?.code === code && /^[0-9a-f]{32}$/.test(before.voter)) return before.voter;
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const voter = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  remembered.write({ code, voter });
  return voter;
}
