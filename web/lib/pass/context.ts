// What a pass can reach while it runs.

import type { Builder } from "../ir/builder.js";
import { Operation } from "../ir/operation.js";
import type { Scope } from "../ir/scope.js";
import type { PassReport } from "../wasm/types.js";
import { type Analysis, AnalysisManager, type AnalysisObjects } from "./analysis.js";
import { type Conversion, conversionParts } from "./conversion.js";
import type { OptionValue } from "./definition.js";

export interface Pattern {
  /** The name that the trace credits with its rewrites. */
  name: string;
  /** The kind of op that it is tried on. The default is every op. */
  opName?: string;
  /** Higher ones are tried first. The default is 1. */
  benefit?: number;
  /** The pattern has applied if this changes the IR. If not, a string that it returns says why. `b` builds before the op. */
  rewrite(op: Operation, b: Builder): unknown;
}

export interface GreedyOptions {
  /** Whether each sweep starts at the first op rather than the last. */
  topDown?: boolean;
  /** How many sweeps there may be. The default is 10. */
  maxIterations?: number;
}

export interface GreedyResult {
  changed: boolean;
  /** False if it stopped at a limit while things still changed. */
  converged: boolean;
}

/** One pass at work on one op. It throws once the pass has returned. */
export class PassContext extends AnalysisManager {
  readonly #analyses: AnalysisObjects;
  readonly #op: Operation;
  #tally? = {
    failed: false,
    preservesAll: false,
    preserved: [] as string[],
    counts: new Map<string, number>(),
    log: "",
  };

  /** @internal */
  constructor(analyses: AnalysisObjects, op: Operation, options: Record<string, OptionValue>) {
    super(analyses, op);
    this.#analyses = analyses;
    this.#op = op;
    this.options = options;
  }

  /** By the names that the definition gives them. An unset one is absent. */
  readonly options: Readonly<Record<string, OptionValue>>;

  /** The pass goes on until it returns. It says why it failed with `emitError`. */
  signalPassFailure(): void {
    this.#open.failed = true;
  }

  /** An error alone does not fail the pass. */
  emitError(op: Operation, message: string): void {
    this.#scope.send("Emit", this.#id(op), "error", String(message));
  }

  emitWarning(op: Operation, message: string): void {
    this.#scope.send("Emit", this.#id(op), "warning", String(message));
  }

  emitRemark(op: Operation, message: string): void {
    this.#scope.send("Emit", this.#id(op), "remark", String(message));
  }

  /** Adds a line to the trace's log. */
  log(line: string): void {
    this.#open.log += `${line}\n`;
  }

  /** Adds to a statistic. */
  count(name: string, amount = 1): void {
    if (!Number.isInteger(amount) || amount < 0) throw new RangeError(`a count is a whole number, not ${amount}`);
    this.#open.counts.set(String(name), (this.#open.counts.get(String(name)) ?? 0) + amount);
  }

  /** Promises that these analyses still hold when the pass ends. All others are dropped then. */
  markAnalysesPreserved(...kinds: Analysis[]): void {
    this.#open.preserved.push(...kinds.map((kind) => this.#analyses.nameOf(kind)));
  }

  /** Promises that every analysis still holds. If the pass changed the IR, that is verified all the same. */
  markAllAnalysesPreserved(): void {
    this.#open.preservesAll = true;
  }

  /** Runs a pipeline on the pass's op or on one inside it, and tells whether it succeeded. If not, the pass fails. */
  runPipeline(pipeline: string, op = this.#op): boolean {
    const succeeded = this.#scope.send("RunPipeline", this.#id(op), pipeline);
    this.#open.failed ||= !succeeded;
    return succeeded;
  }

  /**
   * Applies folds and these patterns inside the pass's op, and erases dead ops, until nothing changes.
   * If a pattern throws or leaves invalid IR, the op is put back as it was and this throws.
   */
  applyPatterns(patterns: Pattern[], { topDown = false, maxIterations = 10 }: GreedyOptions = {}): GreedyResult {
    const ordered = [...patterns].sort((a, b) => (b.benefit ?? 1) - (a.benefit ?? 1));
    const parts = ordered.map((pattern) => ({
      name: pattern.name,
      opName: pattern.opName,
      rewrite: pattern.rewrite.bind(pattern),
    }));
    const [changed, converged] = this.#scope.send("ApplyPatterns", parts, topDown, maxIterations);
    return { changed, converged };
  }

  /**
   * Converts the ops inside the pass's op, and tells whether all are legal now. If not, the pass fails with an error at
   * the op that stays. Then, and if a function throws, the IR is put back as it was.
   */
  applyConversion(conversion: Conversion): boolean {
    const succeeded = this.#scope.send("ApplyConversion", conversionParts(conversion));
    this.#open.failed ||= !succeeded;
    return succeeded;
  }

  /** @internal Ends the pass, and gives what it reported. */
  close(): PassReport {
    const { failed, preservesAll, preserved, counts, log } = this.#open;
    this.#tally = undefined;
    return { failed, preservesAll, preserved, counts: [...counts], log };
  }

  get #open() {
    if (!this.#tally) throw new Error("stale handle: the pass has ended");
    return this.#tally;
  }

  get #scope(): Scope {
    void this.#open;
    return this.#op.scope;
  }

  #id(op: Operation): number {
    return this.#op.scope.idOf(Operation, op);
  }
}
