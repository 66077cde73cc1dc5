// The JavaScript side of one run. crate/wasm/src/callback calls it.

import { Builder } from "../ir/builder.js";
import { Module } from "../ir/module.js";
import { Operation } from "../ir/operation.js";
import type { Port, Scope } from "../ir/scope.js";
import { Type, typeText } from "../ir/type.js";
import { Value } from "../ir/value.js";
import { describeException, MLIRError } from "../mlir-error.js";
import type * as wasm from "../wasm/passlab.js";
import type { wire } from "../wasm/passlab.js";
import type { HookCall } from "../wasm/types.js";
import { AnalysisObjects } from "./analysis.js";
import { calledBack, refusePromise } from "./callback.js";
import { PassContext, type Pattern } from "./context.js";
import type { Conversion, ConversionPattern } from "./conversion.js";
import { optionName, type ScriptedPass, spellOptions } from "./definition.js";
import { type BetweenPasses, HookContext, type Instrumentation } from "./instrumentation.js";
import type { PassRegistry } from "./registry.js";

type Tag = keyof wire.Events;
type Handlers = { [T in Tag]: (...args: Parameters<wire.Events[T]>) => ReturnType<wire.Events[T]> };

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
    return calledBack(this.scope, port, () => this.#handlers[event](...args));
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
      void refusePromise(this.betweenPasses[index]?.(previous, new Module(module, this.scope.textLength), next)),
    apply: (rewrite, op) => reasonIn((rewrite as Pattern["rewrite"])(this.#op(op), this.#builderBefore(op))),
    convert: (rewrite, op, ids) => {
      const operands = ids.map((id) => this.scope.handle(Value, id));
      return reasonIn((rewrite as ConversionPattern["rewrite"])(this.#op(op), this.#builderBefore(op), operands));
    },
    convert_type: (convert, type) =>
      typeText(refusePromise((convert as Required<Conversion>["convertType"])(Type.from(type))) || type),
    is_legal: (check, op) => Boolean(refusePromise((check as (op: Operation) => unknown)(this.#op(op)))),
    construct: (construct) => (construct as () => void)(),
  };

  #op(id: number): Operation {
    return this.scope.handle(Operation, id);
  }

  #builderBefore(id: number): Builder {
    return new Builder({ before: this.#op(id) });
  }

  #pass(id: number): ScriptedPass {
    const pass = this.ownPasses.get(id) ?? this.registry.passes.get(id);
    if (!pass) throw new Error("the pass is not registered for this run");
    return pass;
  }
}

function reasonIn(returned: unknown): string | undefined {
  refusePromise(returned);
  return typeof returned === "string" ? returned : undefined;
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
