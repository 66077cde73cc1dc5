// Keeps one-time costs out of a run's times. A browser compiles each function of the WebAssembly at its first call.

import type { Step, Trace } from "../types.js";

/** In a longer run those costs hardly show, and repeating it would be felt. */
const LONGEST_REPEATED_MS = 250;

export class WarmUp {
  readonly #used = new Set<string>();

  /** Whether the run was short and the first to use one of its steps, so that it should be timed again. */
  spoiled({ root }: Pick<Trace, "root">): boolean {
    if (!root) return false;
    const known = this.#used.size;
    this.#note(root);
    return this.#used.size > known && root.time < LONGEST_REPEATED_MS;
  }

  /** A pass that changes something runs other code than one that does not. */
  #note({ name, outcome, children }: Step): void {
    if (outcome !== "skipped") this.#used.add(`${name} ${outcome}`);
    for (const child of children) this.#note(child);
  }
}
