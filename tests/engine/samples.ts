// What the engine's tests start from. They run in Chrome and Firefox, under `wasm-pack test`.

import { Engine, type EngineOptions } from "passlab/engine";
import { onTestFinished } from "vitest";

/** It lasts for one test. */
export function newEngine(options?: EngineOptions): Engine {
  const engine = new Engine({ threads: 2, ...options });
  onTestFinished(() => engine.dispose());
  return engine;
}

/** What a call rejects with, as `kind: message`. */
export function failureOf(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => "no failure",
    (error) => `${error.kind ?? error.name}: ${error.message}`,
  );
}

/** A script that registers the pass `mine`. */
export function scriptWith(body: string): string {
  return `passlab.registerPass({ argument: "mine" }, (op) => {\n  ${body}\n});`;
}
