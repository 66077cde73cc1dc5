// The JavaScript side of one run. crate/wasm/src/callback calls it.

import { Module } from "../ir/module.js";
import { Operation } from "../ir/operation.js";
import type { Port, Scope } from "../ir/scope.js";
import { describeException, MLIRError } from "../mlir-error.js";
import { isCrash } from "../runtime.js";
import { needStack } from "../stack.js";
import type * as wasm from "../wasm/passlab.js";
import type { wire } from "../wasm/passlab.js";
import type { HookCall } from "../wasm/types.js";
import { AnalysisObjects } from "./analysis.js";
import { PassContext, type Pattern } from "./context.js";
import { optionName, type ScriptedPass, spellOptions } from "./definition.js";
import { type BetweenPasses, HookContext, type Instrumentation } from "./instrumentation.js";
import type { PassRegistry } from "./registry.js";

type Tag = keyof wire.Events;
type Handlers = { [T in Tag]: (...args: Parameters<wire.Events[T]>) => ReturnType<wire.Events[T]> };

/** A recursion through a callback has frames of the WebAssembly in each level. */
const CALLBACK_LEVEL_KB = 16;

export class Host implements wasm.Host {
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

  receive<T extends Tag>(event: T, args: Parameters<wire.Events[T]>, port: Port): ReturnType<wire.Events[T]> {
    try {
      needStack(CALLBACK_LEVEL_KB);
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

  readonly #handlers: Handlers = {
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
    schedules: (id, op) => this.#pass(id).definition.schedules?.(this.#op(op)).map(spellOptions) ?? [],
    hook: (index, call, op) => {
      const context = new HookContext(this.scope);
      try {
        refusePromise(callHook(this.instrumentations[index] ?? {}, call, this.#op(op), context));
      } catch (error) {
        context.close();
        throw error;
      }
      return context.close();
    },
    between: (index, previous, module, next) =>
      refusePromise(this.betweenPasses[index]?.(previous, new Module(module, this.scope.textLength), next)),
    apply: (rewrite, op) => {
      const reason = (rewrite as Pattern["rewrite"])(this.#op(op));
      refusePromise(reason);
      return typeof reason === "string" ? reason : undefined;
    },
    construct: (construct) => (construct as () => void)(),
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

function callHook(hooks: Instrumentation, call: HookCall, op: Operation, context: HookContext): unknown {
  switch (call.about) {
    case "pipeline":
      return hooks[call.hook]?.(call.anchor, op, call.parent, context);
    case "pass":
      return hooks[call.hook]?.(call.pass, op, context);
    case "analysis":
      return hooks[call.hook]?.(call.name, op);
  }
}

function refusePromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  // Whatever the rest of it would do or throw comes too late.
  result.catch(() => {});
  throw new TypeError("the callback returned a promise, but it must do its work before it returns");
}
