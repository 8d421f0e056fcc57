/** One remembered value. Where storage is blocked, it is merely not remembered. */
export class Memory {
  #area;
  #key;

  /**
   * @param {"sessionStorage" | "localStorage"} area
   * @param {string} key
   */
  constructor(area, key) {
    this.#area = area;
    this.#key = key;
  }

  /** @returns {Record<string, string> | null} */
  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {Record<string, string> | null} value */
  write(value) {
    try {
      if (value) window[this.#area].setItem(this.#key, JSON.stringify(value));
      else window[this.#area].removeItem(this.#key);
    } catch {}
  }
}
