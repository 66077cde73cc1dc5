// A whole piece of IR.

import { diagnosed } from "../mlir-error.js";
import { ProgramError } from "../program.js";
import { bindings } from "../runtime.js";
import type {
  Argument,
  CallResult,
  FunctionInfo,
  ParseOptions,
  PrintOptions,
  ProgramOptions,
  TextRange,
} from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import type { Block } from "./block.js";
import { Operation } from "./operation.js";
import { Scope } from "./scope.js";

/** Its memory is freed once neither it nor any of its handles can be reached, or by `dispose`. */
export class Module {
  /** The `builtin.module` op. */
  readonly operation: Operation;

  /** @internal */
  constructor(module: wasm.Module, textLength: number) {
    this.operation = new Scope(module, textLength).handle(Operation, module.root());
  }

  /** Parses and verifies, or throws an `MLIRError`. Ops at the top of the text get a module around them. */
  static parse(text: string, options: ParseOptions = {}): Module {
    const { allowUnregisteredDialects = false, fileName = "-", chunk } = options;
    if (typeof text !== "string") throw new TypeError(`expected the text of a module, found ${typeof text}`);
    if (chunk) {
      const split = new (bindings().SplitSource)(text, String(fileName), allowUnregisteredDialects);
      try {
        return Module.parseChunk(split, chunk);
      } finally {
        split.free();
      }
    }
    return Module.madeBy(() => bindings().Module.parse(text, String(fileName), allowUnregisteredDialects), text.length);
  }

  /** @internal */
  static madeBy(parse: () => wasm.Module, textLength: number): Module {
    const module = new Module(diagnosed("Unable to parse the module", parse), textLength);
    module.operation.scope.weigh();
    return module;
  }

  /** @internal */
  static parseChunk(split: wasm.SplitSource, { from, to }: TextRange): Module {
    return Module.madeBy(() => split.parse(from, to), to - from);
  }

  /** The block that holds the module's functions. */
  get body(): Block {
    const block = this.operation.regions[0]?.blocks[0];
    if (!block) throw new Error("the module's block was erased");
    return block;
  }

  /** It takes no time or memory until one of the two changes, and then only for the functions that do. */
  clone(): Module {
    const { module, textLength } = this.operation.scope;
    return new Module(module.duplicate(), textLength);
  }

  /** Whether the modules are the same but for their locations and the names of values. */
  isEquivalent(other: Module): boolean {
    return this.operation.isEquivalent(other.operation);
  }

  /** Throws an `MLIRError` if the module is invalid. */
  verify(): void {
    this.operation.verify();
  }

  /** The functions that can be called. */
  functions(): FunctionInfo[] {
    return diagnosed("The IR is invalid", () => this.operation.scope.module.functions());
  }

  /** Runs a function, with the globals as they were written. Throws a `ProgramError` if it does not return. */
  call(
    entry: string,
    args: readonly Argument[] | string = [],
    options: Omit<ProgramOptions, "entry" | "arguments"> = {},
  ): Omit<CallResult, "stop" | "madeUp" | "opCounts"> {
    const { module } = this.operation.scope;
    const result = diagnosed("The IR is invalid", () => module.call({ ...options, entry, arguments: args }));
    if (result.stop) throw new ProgramError({ ...result, stop: result.stop });
    return result;
  }

  /** Invalid IR prints in the generic form. */
  print(options?: PrintOptions): string {
    return this.operation.print(options);
  }

  /** As `mlir-translate --mlir-to-llvmir` writes it. Throws an `MLIRError` at an op that is not of the llvm dialect. */
  toLlvmIr(): string {
    return diagnosed("Unable to export the module", () => this.operation.scope.module.toLlvmIr());
  }

  toString(): string {
    return this.print();
  }

  /** Frees the module's memory now. Its handles throw from then on. */
  dispose(): void {
    this.operation.scope.dispose();
  }
}
