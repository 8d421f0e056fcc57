import { OfflineError, ServerError } from "./errors.js";

/** @import { Connection } from "./connection.js" */
/** @import { Answers, Frame, Opened, Settings, Speed } from "./types.js" */

/**
 * All it takes to have any server rebuild a run, since a search is deterministic.
 * @typedef {object} Recipe
 * @property {string} level
 * @property {Partial<Settings>} settings
 * @property {number} step
 * @property {Speed | null} speed null while paused
 * @property {number | null} id what the server knows the run by; null if it does not hold it
 * @property {number} crashes how many workers it has lost since the user's last command
 */

let lastId = 0;

/**
 * One search on the server. It fires "frame" (detail: the Frame) and "failure" (detail:
 * {message}). Commands take effect in the order given, and wait while the server is away.
 */
export class Run extends EventTarget {
  /** @type {Frame | null} */
  frame = null;
  #connection;
  /** @type {Recipe | null} */
  #recipe = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #listening = new AbortController();

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
  }

  /**
   * Replace what the run held with a search paused at `step`. Its frames follow the answer.
   * @param {{level: string, settings?: Partial<Settings>, step?: number}} request
   * @returns {Promise<Opened>}
   */
  open({ level, settings = {}, step = 0 }) {
    this.close();
    this.#listen();
    /** @type {Recipe} */
    const recipe = { level, settings, step, speed: null, id: null, crashes: 0 };
    this.#recipe = recipe;
    return this.#inTurn(() => this.#build(recipe)).catch((error) => {
      if (this.#recipe === recipe) this.close();
      throw error;
    });
  }

  /** @param {Speed} speed */
  play(speed) {
    this.#control("play", { speed }, speed);
  }

  pause() {
    // Sent after a reconnection, the pause would cut the replay short.
    if (this.#recipe && !this.#connection.online) this.#recipe.speed = null;
    else this.#control("pause");
  }

  /** @param {number} delta steps from the one last asked for */
  advance(delta) {
    this.#control("advance", { delta });
  }

  /** @param {number} step */
  seek(step) {
    this.#control("seek", { step });
  }

  /** @param {"next-f" | "next-pruning" | "end"} to */
  jump(to) {
    this.#control("jump", { to });
  }

  /** Free the search. The run can be opened again. */
  close() {
    const recipe = this.#recipe;
    this.#recipe = this.frame = null;
    this.#listening.abort();
    this.#inTurn(async () => {
      if (recipe?.id) this.#connection.request("close", { run: recipe.id }).catch(() => {});
    });
  }

  /**
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {{id?: number, first?: number, limit?: number}} [parameters]
   * @returns {Promise<{step: number, value: Answers[Question]}>}
   */
  async ask(question, parameters = {}) {
    const recipe = this.#recipe;
    if (!recipe || recipe.crashes > 1) throw new ServerError({ message: "No search is open." });
    await this.#inTurn(() => this.#restore(recipe));
    return this.#connection.request("ask", { run: recipe.id, question, ...parameters });
  }

  /**
   * @param {string} name
   * @param {object} [fields]
   * @param {Speed | null} [speed] the speed that the command leaves the run at
   */
  #control(name, fields = {}, speed = null) {
    const recipe = this.#recipe;
    if (!recipe) return;
    recipe.speed = speed;
    recipe.crashes = 0;
    this.#inTurn(async () => {
      await this.#restore(recipe);
      if (name !== "play" || recipe.speed !== null) this.#send(recipe, name, fields);
    }).catch((error) => this.#report(recipe, error));
  }

  /**
   * @param {Recipe} recipe
   * @param {string} name
   * @param {object} fields
   */
  #send(recipe, name, fields) {
    this.#connection
      .request(name, { run: recipe.id, ...fields })
      .catch((error) => this.#report(recipe, error));
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Recipe} recipe
   * @returns {Promise<Opened>}
   */
  async #build(recipe) {
    const { level, settings, step } = recipe;
    for (;;) {
      await this.#connection.ready();
      const run = ++lastId; // a new id, so that late frames of an earlier search are ignored
      try {
        const opened = await this.#connection.request("open", { run, level, settings, step });
        recipe.id = run;
        return opened;
      } catch (error) {
        if (!(error instanceof OfflineError)) throw error;
      }
    }
  }

  /** @param {Recipe} recipe */
  async #restore(recipe) {
    if (recipe.id !== null || recipe !== this.#recipe) return;
    await this.#build(recipe);
    if (recipe.speed !== null) this.#send(recipe, "play", { speed: recipe.speed });
  }

  /** @param {Recipe} recipe */
  #restoreSoon(recipe) {
    this.#inTurn(() => this.#restore(recipe)).catch((error) => this.#report(recipe, error));
  }

  #listen() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.#connection.addEventListener("change", () => this.#connectionChanged(), { signal });
    this.#connection.addEventListener(
      "message",
      (event) => this.#receive(/** @type {CustomEvent} */ (event).detail),
      { signal },
    );
  }

  #connectionChanged() {
    const recipe = this.#recipe;
    if (!recipe) return;
    if (this.#connection.online) this.#restoreSoon(recipe);
    else recipe.id = null;
  }

  /** @param {{name: string, data: any}} message */
  #receive({ name, data }) {
    const recipe = this.#recipe;
    if (!recipe || data?.run !== recipe.id) return;
    if (name === "frame") {
      recipe.step = data.resume_at;
      this.#show(data);
    } else if (name === "failure") {
      recipe.speed = null;
      this.#report(recipe, new ServerError(data));
      if (data.lost) this.#lose(recipe);
    }
  }

  /** @param {Recipe} recipe */
  #lose(recipe) {
    recipe.id = null;
    // If the search itself is what kills workers, it must not be replayed for ever.
    if (++recipe.crashes === 1) this.#restoreSoon(recipe);
    if (this.frame?.state === "running") {
      this.#show({ ...this.frame, state: "paused", seeking: false });
    }
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.dispatchEvent(new CustomEvent("frame", { detail: frame }));
  }

  /**
   * @param {Recipe} recipe
   * @param {Error} error
   */
  #report(recipe, error) {
    if (recipe !== this.#recipe || error instanceof OfflineError) return;
    this.dispatchEvent(new CustomEvent("failure", { detail: { message: error.message } }));
  }
}
