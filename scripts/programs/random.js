// Choices that follow from a seed.

import { hash } from "node:crypto";

export class Random {
  #seed;
  #drawn = 0;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /**
   * An integer from `low` to `high`, both included.
   * @param {number} low
   * @param {number} high
   */
  between(low, high) {
    return low + (hash("sha1", `${this.#seed} ${this.#drawn++}`, "buffer").readUInt32BE() % (high - low + 1));
  }

  /** @param {number} count */
  oneIn(count) {
    return this.between(1, count) === 1;
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  pick(items) {
    return /** @type {T} */ (items[this.between(0, items.length - 1)]);
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  shuffled(items) {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.between(0, rest.length - 1), 1));
  }

  /**
   * From `low` to `high` results of `make`.
   * @template T
   * @param {number} low
   * @param {number} high
   * @param {(index: number) => T} make
   */
  several(low, high, make) {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }
}
