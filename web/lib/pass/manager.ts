// The pass manager: a pipeline, and how to run it.

import { Module } from "../ir/module.js";
import { Operation } from "../ir/operation.js";
import { Scope } from "../ir/scope.js";
import { describeException, diagnosed, MLIRError } from "../mlir-error.js";
import { unpackTrace } from "../packed-trace.js";
import { bindings } from "../runtime.js";
import type {
  CheckedStep,
  IrPrintingOptions,
  ProgramOptions,
  ReduceOptions,
  Reduction,
  ReductionProgress,
  TimingOptions,
  Trace,
} from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import {
  describePass,
  newCallbackId,
  type PassCallback,
  type PassDefinition,
  type ScriptedPass,
} from "./definition.js";
import { Host } from "./host.js";
import { type BetweenPasses, HOOKS, type Instrumentation } from "./instrumentation.js";
import { PassRegistry } from "./registry.js";

/** The shape of the statistics report. */
export const PassDisplayMode = { Pipeline: "pipeline", List: "list" } as const;
export type PassDisplayMode = (typeof PassDisplayMode)[keyof typeof PassDisplayMode];

export interface PassManagerTrace extends Trace {
  /** The text of each file of the dump tree, by path. In Node they are also written. */
  files: Map<string, string>;
}

/** A pipeline for one kind of op: that of a `PassManager`, or one nested in it. */
export class OpPassManager {
  /** @internal */
  protected pipeline: wasm.Pipeline;
  /** @internal */
  protected readonly passes: Map<number, ScriptedPass>;
  readonly #path: Uint32Array;

  /** @internal */
  protected constructor(pipeline: wasm.Pipeline, passes: Map<number, ScriptedPass>, path: number[]) {
    this.pipeline = pipeline;
    this.passes = passes;
    this.#path = Uint32Array.from(path);
  }

  /** An op's name, or `any`. */
  get anchor(): string {
    return this.pipeline.anchor(this.#path);
  }

  /** Appends the passes and nested pipelines in `text`, or throws an `MLIRError` and adds none. */
  add(text: string): this;
  /** Appends a function as a pass. Its names default to each other, and then to the function's. */
  add(callback: PassCallback, definition?: Partial<Omit<PassDefinition, "options" | "schedules">>): this;
  add(what: string | PassCallback, partial: Partial<PassDefinition> = {}): this {
    if (typeof what === "string") {
      diagnosed(BAD_PIPELINE, () => this.pipeline.add(this.#path, what, PassRegistry.current.native));
      return this;
    }
    if (partial.options) throw new TypeError("only a registered pass can have options: use registerPass");
    const argument = partial.argument ?? partial.name ?? (what?.name || "callback");
    const [id, pass] = [newCallbackId(), { definition: { ...partial, argument }, callback: what }];
    diagnosed(BAD_PIPELINE, () => this.pipeline.addPass(this.#path, describePass(pass), id));
    this.passes.set(id, pass);
    return this;
  }

  /** Appends an empty pipeline for the ops named `anchor` directly inside this one's, and returns it. */
  nest(anchor = "any"): OpPassManager {
    const index = this.pipeline.nest(this.#path, String(anchor));
    return new OpPassManager(this.pipeline, this.passes, [...this.#path, index]);
  }

  /** The pipeline in a form that `PassManager.parse` reads back, provided that its passes are registered. */
  toString({ defaults = true }: { defaults?: boolean } = {}): string {
    return this.pipeline.print(this.#path, defaults);
  }
}

const IR_PRINTING_OPTIONS: (keyof IrPrintingOptions)[] = [
  "printBeforeAll",
  "printAfterAll",
  "printModuleScope",
  "printAfterChange",
  "printAfterFailure",
  "treePrintingDirPath",
  "printGenericOpForm",
  "enableDebugInfo",
  "largeElementsLimit",
  "largeResourceLimit",
  "keepValueNames",
];

const BAD_PIPELINE = "Unable to parse the pipeline";

/** It keeps nothing of a run, so it can be used again. */
export class PassManager extends OpPassManager {
  #verify = true;
  #threading = true;
  #remarkDepartures = false;
  #timing?: TimingOptions;
  #statistics?: PassDisplayMode;
  #irPrinting?: IrPrintingOptions;
  readonly #instrumentations: Instrumentation[] = [];
  readonly #betweenPasses: BetweenPasses[] = [];

  /** An empty pipeline for ops named `anchor`. */
  constructor(anchor = "any") {
    super(new (bindings().Pipeline)(String(anchor)), new Map(), []);
  }

  /** Reads `builtin.module(cse)`, or xDSL's `cse,canonicalize`, which runs on any op. Throws an `MLIRError`. */
  static parse(text: string): PassManager {
    if (typeof text !== "string") throw new TypeError(`expected the text of a pipeline, found ${typeof text}`);
    const parsed = diagnosed(BAD_PIPELINE, () => bindings().Pipeline.parse(text, PassRegistry.current.native));
    const manager = new PassManager();
    manager.pipeline.free();
    manager.pipeline = parsed;
    return manager;
  }

  /** Whether the IR is verified after each pass that changes it. It is by default. */
  enableVerifier(enabled = true): this {
    this.#verify = Boolean(enabled);
    return this;
  }

  /** Whether sibling ops are spread over the pool, if there is one. They are by default. */
  enableThreading(enabled = true): this {
    this.#threading = Boolean(enabled);
    return this;
  }

  /** Whether each departure from mlir-opt gets a remark, and an entry in `trace.departures`. None does by default. */
  enableDepartureRemarks(enabled = true): this {
    this.#remarkDepartures = Boolean(enabled);
    return this;
  }

  /** Ends the log with the timing report. `trace.timing` is there without this. */
  enableTiming(options: TimingOptions = {}): this {
    const { displayMode = "tree", perFunction = false } = only(["displayMode", "perFunction"], options);
    this.#timing = { displayMode: oneOf(["tree", "list"], displayMode), perFunction };
    return this;
  }

  /** Ends the log with the statistics report. `trace.statistics` is there without this. */
  enableStatistics(displayMode: PassDisplayMode = "pipeline"): this {
    this.#statistics = oneOf(Object.values(PassDisplayMode), displayMode);
    return this;
  }

  /** Dumps the IR around passes, into the log or into files. */
  enableIrPrinting(options: IrPrintingOptions = {}): this {
    this.#irPrinting = { ...only(IR_PRINTING_OPTIONS, options) };
    return this;
  }

  addInstrumentation(instrumentation: Instrumentation): this {
    if (!HOOKS.some((hook) => instrumentation[hook])) {
      throw new TypeError(`an instrumentation needs one of ${HOOKS.join(", ")}`);
    }
    this.#instrumentations.push(instrumentation);
    return this;
  }

  /** Calls back ahead of each pass on each op, and once after the last. This makes the run serial. */
  onBetweenPasses(callback: BetweenPasses): this {
    this.#betweenPasses.push(callback);
    return this;
  }

  /** Changes the op in place. On a failure it throws an `MLIRError`, and the IR is as the passes left it. */
  run(target: Module | Operation): PassManagerTrace {
    const op = target instanceof Module ? target.operation : target;
    const scope = Scope.of(Operation, op);
    scope.weigh();
    const [plan, host] = this.prepare(scope);
    const { trace: data, files, blame } = diagnosed("The IR is invalid", () => plan.run(scope.module, op.id, host));
    const trace: PassManagerTrace = { ...unpackTrace(data), files: new Map(files) };
    writeInNode(trace.files);
    const cause = host.exceptions.length > 0 ? { cause: host.exceptions[0] } : undefined;
    if (trace.succeeded && !cause) return trace;
    throw new MLIRError(
      blame ?? `a callback threw ${describeException(cause?.cause)}`,
      trace.diagnostics,
      trace,
      cause,
    );
  }

  /** Runs the program before the pipeline and after each pass, up to one that fails. The module is not changed. */
  checkEach(module: Module, options: ProgramOptions = {}): CheckedStep[] {
    const [experiment, host] = this.#experimentOn(module);
    return experiment.check(options, host);
  }

  /**
   * Shrinks copies of the module and the pipeline while their failure stays, and throws if they have none.
   * `onProgress` is called before each try. If it gives false, the smallest case so far is the result.
   */
  reduce(
    module: Module,
    options: ReduceOptions & { onProgress?(progress: ReductionProgress): unknown } = {},
  ): Reduction {
    const [experiment, host] = this.#experimentOn(module);
    return experiment.reduce(options, options.text, (progress) => options.onProgress?.(progress), host);
  }

  #experimentOn(module: Module): [wasm.Experiment, Host] {
    if (!(module instanceof Module)) throw new TypeError("expected a Module");
    const { scope } = module.operation;
    const [plan, host] = this.prepare(scope);
    return [diagnosed("The IR is invalid", () => plan.experiment(scope.module)), host];
  }

  /** @internal */
  prepare(scope: Scope): [wasm.Plan, Host] {
    const registry = PassRegistry.current;
    const plan = new (bindings().Plan)(this.pipeline, registry.native, scope.module, {
      verify: this.#verify,
      threading: this.#threading,
      remarkDepartures: this.#remarkDepartures,
      timing: this.#timing?.displayMode,
      perFunction: Boolean(this.#timing?.perFunction),
      statistics: this.#statistics,
      irPrinting: this.#irPrinting,
      instrumentations: this.#instrumentations.map((hooks) => HOOKS.filter((hook) => hooks[hook])),
      callbacksBetweenPasses: this.#betweenPasses.length,
    });
    return [plan, new Host(scope, registry, this.passes, this.#instrumentations, this.#betweenPasses)];
  }
}

function oneOf<const T extends string>(choices: T[], choice: T): T {
  if (choices.includes(choice)) return choice;
  throw new RangeError(`the display mode is ${choices.join(" or ")}, not ${choice}`);
}

function only<T extends object>(names: (keyof T)[], options: T): T {
  const unknown = Object.keys(options).find((name) => !names.includes(name as keyof T));
  if (unknown === undefined) return options;
  throw new TypeError(`there is no option '${unknown}'; choose from ${names.join(", ")}`);
}

function writeInNode(files: Map<string, string>): void {
  const fs = files.size > 0 ? globalThis.process?.getBuiltinModule?.("node:fs") : undefined;
  for (const [path, text] of files) {
    fs?.mkdirSync(path.slice(0, path.lastIndexOf("/") + 1) || ".", { recursive: true });
    fs?.writeFileSync(path, text);
  }
}
