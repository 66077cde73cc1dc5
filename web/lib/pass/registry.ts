// The passes that pipelines can name, and the dialects that text can use.

import type { Hook } from "../dialect/hooks.js";
import { diagnosed } from "../mlir-error.js";
import { bindings } from "../runtime.js";
import type { Registry } from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import {
  describePass,
  newCallbackId,
  type PassCallback,
  type PassDefinition,
  type ScriptedPass,
} from "./definition.js";

/** The built-in passes and dialects, and those that were registered since. */
export class PassRegistry {
  static #current: PassRegistry | undefined;

  native: wasm.Registry = bindings().Registry.builtIn();
  readonly passes = new Map<number, ScriptedPass>();
  /** The functions of its dialects. */
  hooks: Hook[] = [];
  /** What one of those threw last. */
  hookException?: unknown;
  /** Spells the dialects that were added, in order. */
  #dialects = "";

  static get current(): PassRegistry {
    return (PassRegistry.#current ??= new PassRegistry());
  }

  /** Makes this the current registry for the length of `action`. */
  during<T>(action: () => T): T {
    const outer = PassRegistry.current;
    this.#takeOverFrom(outer);
    try {
      return action();
    } finally {
      outer.#takeOverFrom(this);
    }
  }

  #takeOverFrom(other: PassRegistry): void {
    PassRegistry.#current = this;
    if (this.#dialects !== other.#dialects) this.native.useDialects();
  }

  /** Extends the current registry. `key` spells these dialects by `declaration`, and all that came before. */
  addDialects(declaration: string, extended: (registry: wasm.Registry, key: string) => wasm.Registry): void {
    const key = this.#dialects + declaration;
    this.extend("Unable to register the dialect", (old) => extended(old, key));
    this.#dialects = key;
    this.native.useDialects();
  }

  extend(summary: string, extended: (registry: wasm.Registry) => wasm.Registry): void {
    const old = this.native;
    this.native = diagnosed(summary, () => extended(old));
    old.free();
  }
}

/** Lets pipelines name a pass. Throws an `MLIRError` if the name is taken. */
export function registerPass(definition: PassDefinition, callback: PassCallback): void {
  const [id, pass] = [newCallbackId(), { definition, callback }];
  const [description, hasSchedules] = [describePass(pass), definition.schedules !== undefined];
  PassRegistry.current.extend("Unable to register the pass", (old) => old.withPass(description, id, hasSchedules));
  PassRegistry.current.passes.set(id, pass);
}

/** Lets `name` stand for several passes, such as `canonicalize,cse`. */
export function registerPipeline(name: string, pipeline: string, description = ""): void {
  const parts = [name, description, pipeline].map(String) as [string, string, string];
  PassRegistry.current.extend("Unable to register the pipeline", (old) => old.withPipeline(...parts));
}

/** Every pass with its options and statistics, and every op. */
export function registry(): Registry {
  return PassRegistry.current.native.describe();
}
