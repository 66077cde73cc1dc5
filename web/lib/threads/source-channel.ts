// Sends a long source to the worker as a change to the last one. Each side of a worker has one channel.

import { applyChange, changeBetween, type TextChange } from "../engine/text-change.js";

const LONG_SOURCE_CHARS = 100_000;

/** A call's arguments, where a long source is left empty and described by `source`. */
export interface PackedArguments {
  args: unknown[];
  /** `index` is that of the argument which is the source, or has it as its `source`. */
  source?: { index: number; change: TextChange };
}

export class SourceChannel {
  #last = "";

  /** `send` may throw, and the other side has then seen nothing. */
  send(args: unknown[], send: (packed: PackedArguments) => void): void {
    const index = args.findIndex((argument) => sourceIn(argument).length >= LONG_SOURCE_CHARS);
    if (index < 0) return send({ args });
    const source = sourceIn(args[index]);
    send({ args: withSource(args, index, ""), source: { index, change: changeBetween(this.#last, source) } });
    this.#last = source;
  }

  receive({ args, source }: PackedArguments): unknown[] {
    if (!source) return args;
    this.#last = applyChange(this.#last, source.change);
    return withSource(args, source.index, this.#last);
  }
}

function sourceIn(argument: unknown): string {
  const source = typeof argument === "string" ? argument : (argument as { source?: unknown } | undefined)?.source;
  return typeof source === "string" ? source : "";
}

function withSource(args: unknown[], index: number, source: string): unknown[] {
  return args.map((argument, at) => {
    if (at !== index) return argument;
    return typeof argument === "string" ? source : { ...(argument as object), source };
  });
}
