// The functions of a declared dialect, as crate/wasm/src/callback/hooks.rs calls them.

import { Attribute } from "../ir/attribute.js";
import { Builder } from "../ir/builder.js";
import { Operation } from "../ir/operation.js";
import { Scope } from "../ir/scope.js";
import { Type, typeText } from "../ir/type.js";
import { Value } from "../ir/value.js";
import { calledBack, refusePromise } from "../pass/callback.js";
import { PassRegistry } from "../pass/registry.js";
import type { Datum } from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import type { FoldResult, OpDefinition, TypeDefinition } from "./definition.js";

/** It gives what Rust reads. */
export type Hook = (op: Operation, detail: unknown) => unknown;

type Op = Required<OpDefinition>;

/** Makes the hook for each kind of function. */
export const HOOKS = {
  verify:
    (verify: Op["verify"]): Hook =>
    (op) => {
      const verdict = refusePromise(verify(op));
      return verdict === false ? "fails its verifier" : verdict;
    },
  fold:
    (fold: Op["folds"][string]): Hook =>
    (op) => {
      const folded = refusePromise(fold(op));
      if (typeof folded === "string") return folded;
      if (folded === undefined || folded === null || folded === false) return undefined;
      return [folded].flat().map((result, index) => encodeFolded(result, op, index));
    },
  pattern:
    (rewrite: Op["patterns"][string]): Hook =>
    (op) => {
      const reason = refusePromise(rewrite(op, new Builder({ before: op })));
      return typeof reason === "string" ? reason : undefined;
    },
  evaluate:
    (evaluate: Op["evaluate"]): Hook =>
    (op, operands) => {
      const given = refusePromise(evaluate(op, ...(operands as Datum[])));
      return op.results.length === 1 ? [given] : given;
    },
  runsAs:
    (runsAs: Required<TypeDefinition>["runsAs"]): Hook =>
    (_, type) =>
      typeText(runsAs(Type.from(type as string))),
};

function encodeFolded(result: FoldResult, op: Operation, index: number): [isValue: boolean, id: number] {
  if (result instanceof Value) return [true, op.scope.idOf(Value, result)];
  if (result instanceof Attribute) return [false, result.id];
  if (typeof result !== "number" && typeof result !== "bigint") {
    throw new TypeError(`a fold gives a Value, an Attribute or a number, not ${Object(result).constructor?.name}`);
  }
  return [false, Attribute.number(result, op.results[index]?.type ?? "i64").id];
}

export const HOOK_HOST: wasm.HookHost = {
  call(hook, op, detail, port) {
    const registry = PassRegistry.current;
    const scope = new Scope(undefined, 0);
    try {
      return calledBack(scope, port, () => {
        const callback = registry.hooks[hook];
        if (!callback) throw new Error("the dialect is not registered for this run");
        return callback(scope.handle(Operation, op), detail);
      });
    } catch (error) {
      registry.hookException = error;
      throw error;
    }
  },
};
