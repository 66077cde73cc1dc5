// Keeps one-time costs out of a run's times. A browser compiles each function of the WebAssembly at its first call.

import type { Step, Trace } from "../types.js";

/** In a longer run those costs hardly show, and repeating it would be felt. */
const LONGEST_REPEATED_MS = 150;

export class WarmUp {
  readonly #used = new Set<string>();

  /** Whether the run was the first to use one of its steps, and should be timed again. That would take `cost` ms. */
  spoiled({ root }: Pick<Trace, "root">, cost: number): boolean {
    if (!root) return false;
    const known = this.#used.size;
    this.#note(root);
    return this.#used.size > known && cost < LONGEST_REPEATED_MS;
  }

  /** A pass that changes something runs other code than one that does not. */
  #note({ name, outcome, children }: Step): void {
    if (outcome !== "skipped") this.#used.add(`${name} ${outcome}`);
    for (const child of children) this.#note(child);
  }
}
