// Trying passes without changing the module.

import type { Module } from "../ir/module.js";
import { diagnosed } from "../mlir-error.js";
import { bindings } from "../runtime.js";
import type { Candidate, Lowering } from "../types.js";
import { Host } from "./host.js";
import { PassManager } from "./manager.js";
import { PassRegistry } from "./registry.js";

/** Runs a pipeline on a clone of the module, and returns the clone. */
export function applyToClone(pipeline: string | PassManager, module: Module): Module {
  const manager = typeof pipeline === "string" ? PassManager.parse(pipeline) : pipeline;
  const clone = module.clone();
  try {
    manager.run(clone);
    return clone;
  } catch (error) {
    clone.dispose();
    throw error;
  }
}

/** The passes that take the module to the llvm dialect, each of which has ops to lower. */
export function passesToLlvm(module: Module): Lowering {
  return diagnosed("The IR is invalid", () => bindings().lowerToLlvm(module.operation.scope.module));
}

/** The instances of a pass, or of every registered one, that would change the module without error. */
export function scheduleSpace(module: Module, pass?: string): Candidate[] {
  const [{ scope }, registry] = [module.operation, PassRegistry.current];
  const host = new Host(scope, registry);
  const exploration = diagnosed(
    "Unable to explore",
    () => new (bindings().Exploration)(registry.native, scope.module, pass),
  );
  return exploration.scheduleSpace(host);
}
