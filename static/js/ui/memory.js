/**
 * One small value that is written at once, so that it outlasts a reload straight after. Where
 * storage is blocked or full, it is merely not remembered.
 * @template Value
 */
export class Memory {
  #area;
  #key;
  #codec;

  /**
   * @param {"sessionStorage" | "localStorage"} area
   * @param {string} key
   * @param {{parse: (text: string) => Value, stringify: (value: Value) => string}} codec
   */
  constructor(area, key, codec = JSON) {
    this.#area = area;
    this.#key = key;
    this.#codec = codec;
  }

  /** @returns {Value | null} */
  read() {
    try {
      const text = window[this.#area].getItem(this.#key);
      return text === null ? null : this.#codec.parse(text);
    } catch {
      return null;
    }
  }

  /**
   * @param {Value | null} value null forgets it
   * @returns {boolean} whether the browser took it
   */
  write(value) {
    try {
      if (value === null) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, this.#codec.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
