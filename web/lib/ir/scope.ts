// The one way from a handle to the IR that it names.

import { diagnosed } from "../mlir-error.js";
import type * as wasm from "../wasm/passlab.js";
import type { wire } from "../wasm/passlab.js";

/** Takes a command to Rust. crate/wasm/src/command.rs declares them. */
export type Port = (command: wire.Command) => unknown;

type Tag = keyof wire.Commands;
export type Reply<T extends Tag> = ReturnType<wire.Commands[T]>;
/** The arguments that follow a command's subject. */
export type Details<T extends Tag> = Parameters<wire.Commands[T]> extends [number, ...infer Rest] ? Rest : never;

type HandleClass<H extends Handle> = { prototype: H; name: string };

/** A collector cannot see into the WebAssembly's memory, so each module has a buffer of its size, never touched. */
const ballasts = new WeakMap<wasm.Module, ArrayBuffer>();
const BYTES_PER_CHARACTER = 6;
/** Enough to make a collector run. */
const MOST_BALLAST_BYTES = 64 * 1024 * 1024;

/** A name for a piece of IR. It holds no memory of the WebAssembly's, and one piece always has the same handle. */
export abstract class Handle {
  /** @internal */
  readonly scope: Scope;
  /** @internal */
  readonly id: number;

  /** @internal */
  protected constructor(scope: Scope, id: number) {
    this.scope = scope;
    this.id = id;
  }

  /** @internal */
  protected ask<T extends Tag>(tag: T, ...details: Details<T>): Reply<T> {
    return this.scope.sendAbout(this.id, tag, details);
  }

  /** @internal */
  protected one<H extends Handle>(kind: HandleClass<H>, id: number): H {
    return this.scope.handle(kind, id);
  }

  /** @internal */
  protected optional<H extends Handle>(kind: HandleClass<H>, id: number | undefined): H | undefined {
    return id === undefined ? undefined : this.scope.handle(kind, id);
  }

  /** @internal */
  protected many<H extends Handle>(kind: HandleClass<H>, ids: number[]): H[] {
    return ids.map((id) => this.scope.handle(kind, id));
  }
}

/**
 * The handles of one module. Requests go to the module itself, or during a run to the innermost callback's port, which
 * reaches only the IR that this callback may touch.
 */
export class Scope {
  #module: wasm.Module | undefined;
  readonly #absence: string;
  readonly #lent: Port[] = [];
  readonly #handles = new Map<unknown, Map<number, Handle>>();

  /** With no module, the handles work only while a port is lent. */
  constructor(
    module: wasm.Module | undefined,
    readonly textLength: number,
  ) {
    this.#module = module;
    this.#absence = module ? "the module was disposed" : "stale handle: the dialect's function has returned";
  }

  /** Tells the garbage collector that the module has memory of its own, which a clone has only once it is changed. */
  weigh(): void {
    const bytes = Math.min(this.textLength * BYTES_PER_CHARACTER, MOST_BALLAST_BYTES);
    // Nothing is collected before this task ends, and a module that is disposed by then needs no ballast.
    void Promise.resolve().then(() => {
      if (this.#module && !ballasts.has(this.#module)) ballasts.set(this.#module, new ArrayBuffer(bytes));
    });
  }

  /** The whole module, which a run has to itself. */
  get module(): wasm.Module {
    if (!this.#module) throw new Error(this.#absence);
    if (this.#lent.length > 0) throw new Error("the module is being run on: use the op that the callback was given");
    return this.#module;
  }

  dispose(): void {
    const module = this.#module && this.module;
    this.#module = undefined;
    this.#handles.clear();
    try {
      module?.free();
    } catch {
      // A call that trapped still holds the module, so its memory is lost.
    }
  }

  send<T extends Tag>(tag: T, ...args: Parameters<wire.Commands[T]>): Reply<T> {
    return this.#deliver([tag, ...args]);
  }

  sendAbout<T extends Tag>(subject: number, tag: T, details: Details<T>): Reply<T> {
    return this.#deliver([tag, subject, ...details]);
  }

  #deliver<R>(parts: unknown[]): R {
    const port = this.#lent.at(-1);
    const command = parts as wire.Command;
    return diagnosed("The IR is invalid", () => (port ? port(command) : this.module.serve(command)) as R);
  }

  withPort<T>(port: Port, callback: () => T): T {
    this.#lent.push(port);
    try {
      return callback();
    } finally {
      this.#lent.pop();
    }
  }

  handle<H extends Handle>(kind: HandleClass<H>, id: number): H {
    const known = this.#handles.get(kind) ?? new Map<number, Handle>();
    this.#handles.set(kind, known);
    if (!known.has(id)) known.set(id, Reflect.construct(kind as never, [this, id]));
    return known.get(id) as H;
  }

  /** The id of an argument, which must be a `kind` of this module. */
  idOf<H extends Handle>(kind: HandleClass<H>, handle: H): number {
    if (Scope.of(kind, handle) !== this) throw new Error(`the ${kind.name} belongs to another module`);
    return handle.id;
  }

  static of<H extends Handle>(kind: HandleClass<H>, handle: H): Scope {
    if (Object.prototype.isPrototypeOf.call(kind.prototype, handle)) return handle.scope;
    throw new TypeError(
      `expected ${kind.name}, found ${Object(handle) === handle ? handle.constructor?.name : handle}`,
    );
  }
}
