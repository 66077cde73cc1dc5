// The JavaScript side of one run. crate/wasm/src/callback calls it.

import { Module } from "../ir/module.js";
import { Operation } from "../ir/operation.js";
import type { Port, Scope } from "../ir/scope.js";
import { describeException, MLIRError } from "../mlir-error.js";
import { isCrash } from "../runtime.js";
import type * as wasm from "../wasm/passlab.js";
import { AnalysisObjects } from "./analysis.js";
import { PassContext } from "./context.js";
import { optionName, type OptionValue, type ScriptedPass, spellOptions } from "./definition.js";
import type { BetweenPasses, Instrumentation, ScheduledPass } from "./instrumentation.js";
import type { PassRegistry } from "./registry.js";

/** The arguments of each event. Numbers stand for callbacks and for ops. */
interface Events {
  pass: [pass: number, op: number, options: [string, OptionValue][]];
  schedules: [pass: number, op: number];
  hook: [instrumentation: number, hook: keyof Instrumentation, subject: unknown, op: number, parent: unknown];
  between: [
    callback: number,
    previous: ScheduledPass | undefined,
    module: wasm.Module,
    next: ScheduledPass | undefined,
  ];
  apply: [rewrite: (op: Operation) => unknown, op: number];
  construct: [construct: () => void];
}

export class Host {
  /** What callbacks threw, in order. */
  readonly exceptions: unknown[] = [];
  readonly #analyses: AnalysisObjects;

  constructor(
    private readonly scope: Scope,
    private readonly registry: PassRegistry,
    private readonly ownPasses: ReadonlyMap<number, ScriptedPass> = new Map(),
    private readonly instrumentations: Instrumentation[] = [],
    private readonly betweenPasses: BetweenPasses[] = [],
  ) {
    this.#analyses = new AnalysisObjects(scope);
  }

  receive<E extends keyof Events>(event: E, args: Events[E], port: Port): unknown {
    try {
      return this.scope.withPort(port, () => this.#handlers[event](...args));
    } catch (error) {
      // Rust lets only a trap pass through it.
      throw isCrash(error) && !(error instanceof WebAssembly.RuntimeError)
        ? new WebAssembly.RuntimeError(String(error))
        : error;
    }
  }

  record(exception: unknown): [text: string, stack?: string] {
    this.exceptions.push(exception);
    const text = describeException(exception);
    const stack = exception instanceof Error && !(exception instanceof MLIRError) ? exception.stack : undefined;
    return [
      text,
      stack
        ?.split("\n")
        .filter((line) => !/wasm-function|wasm:\/\//.test(line))
        .join("\n"),
    ];
  }

  readonly #handlers: { [E in keyof Events]: (...args: Events[E]) => unknown } = {
    pass: (id, op, values) => {
      const { definition, callback } = this.#pass(id);
      const keys = new Map(Object.keys(definition.options ?? {}).map((key) => [optionName(key), key]));
      const options = Object.fromEntries(values.map(([name, value]) => [keys.get(name) ?? name, value]));
      const context = new PassContext(this.#analyses, this.#op(op), options);
      try {
        refusePromise(callback(this.#op(op), context));
      } catch (error) {
        context.close();
        throw error;
      }
      return context.close();
    },
    schedules: (id, op) => this.#pass(id).definition.schedules?.(this.#op(op)).map(spellOptions),
    hook: (index, hook, subject, op, parent) => {
      const instrumentation = this.instrumentations[index];
      refusePromise(Reflect.apply(instrumentation?.[hook] as never, instrumentation, [subject, this.#op(op), parent]));
    },
    between: (index, previous, module, next) =>
      refusePromise(this.betweenPasses[index]?.(previous, new Module(module, this.scope.textLength), next)),
    apply: (rewrite, op) => refusePromise(rewrite(this.#op(op))),
    construct: (construct) => construct(),
  };

  #op(id: number): Operation {
    return this.scope.handle(Operation, id);
  }

  #pass(id: number): ScriptedPass {
    const pass = this.ownPasses.get(id) ?? this.registry.passes.get(id);
    if (!pass) throw new Error("the pass is not registered for this run");
    return pass;
  }
}

function refusePromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  // Whatever the rest of it would do or throw comes too late.
  result.catch(() => {});
  throw new TypeError("the callback returned a promise, but it must do its work before it returns");
}
