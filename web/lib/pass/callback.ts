// What holds for every call from Rust into JavaScript.

import type { Port, Scope } from "../ir/scope.js";
import { isCrash } from "../runtime.js";
import { needStack } from "../stack.js";

/** A recursion through a callback has frames of the WebAssembly in each level. */
const CALLBACK_LEVEL_KB = 16;

/** Runs a callback, with the scope's handles leading to the port that it was lent. */
export function calledBack<T>(scope: Scope, port: Port, callback: () => T): T {
  try {
    needStack(CALLBACK_LEVEL_KB);
    return scope.withPort(port, callback);
  } catch (error) {
    // Rust lets only a trap pass through it.
    throw isCrash(error) && !(error instanceof WebAssembly.RuntimeError)
      ? new WebAssembly.RuntimeError(String(error))
      : error;
  }
}

export function refusePromise<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  // Whatever the rest of it would do or throw comes too late.
  result.catch(() => {});
  throw new TypeError("the callback returned a promise, but it must do its work before it returns");
}
