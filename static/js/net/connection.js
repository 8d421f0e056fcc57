import { OfflineError, ServerError } from "./errors.js";
import { Run } from "./run.js";
import { Socket } from "./socket.js";

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;

/**
 * The tab's link to the server, which reconnects by itself. It fires "change" when `online`
 * changes or the first attempt fails, "pulse" then and when `answering` changes, and "message"
 * ({name, data}) for each event of the server.
 */
export class Connection extends EventTarget {
  online = false;
  /** Why the server turned the last attempt away, if it did. */
  refusal = "";
  #late = false;
  #socket;
  #retryMs = FIRST_RETRY_MS;

  constructor() {
    super();
    this.#socket = this.#connect();
  }

  /** False while the server is silent, even if the connection still stands. */
  get answering() {
    return this.online && !this.#late;
  }

  createRun() {
    return new Run(this);
  }

  /** Resolves once online. */
  async ready() {
    while (!this.online) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /**
   * Resolves to the value of the server's reply, or rejects with a ServerError.
   * @param {string} name
   * @param {object} data
   * @returns {Promise<any>}
   */
  async request(name, data) {
    if (!this.online) throw new OfflineError();
    const reply = await this.#socket.request(name, data);
    if (reply.error) throw new ServerError(reply.error);
    return reply.value;
  }

  #connect() {
    return new Socket({
      connected: () => {
        this.#retryMs = FIRST_RETRY_MS;
        this.refusal = "";
        this.#setOnline(true);
      },
      pulsed: (late) => {
        if (late === this.#late) return;
        this.#late = late;
        this.dispatchEvent(new Event("pulse"));
      },
      received: (name, data) => {
        this.dispatchEvent(new CustomEvent("message", { detail: { name, data } }));
      },
      closed: (refusal = "") => {
        const news = this.#retryMs === FIRST_RETRY_MS || refusal !== this.refusal;
        this.refusal = refusal;
        if (news) this.#setOnline(false);
        // The jitter keeps a whole class from returning in the same instant.
        setTimeout(() => this.#reconnect(), this.#retryMs * (0.5 + Math.random()));
        this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
      },
    });
  }

  #reconnect() {
    this.#socket = this.#connect();
  }

  /** @param {boolean} online */
  #setOnline(online) {
    this.online = online;
    this.dispatchEvent(new Event("pulse"));
    this.dispatchEvent(new Event("change"));
  }
}
