// Sends a long source to the worker as a change to the last one. Each side of a worker has one channel.

import { nextTask } from "../engine/pacer.js";
import { applyChange, changeBetween, type TextChange } from "../engine/text-change.js";

const LONG_SOURCE_CHARS = 100_000;
/** Sending this many takes about as long as a frame. */
const PART_CHARS = 5_000_000;

/** A call's arguments, where a long source is left empty and described by `source`. */
export interface PackedArguments {
  args: unknown[];
  /**
   * `index` is that of the argument which is the source, or has it as its `source`. So many `parts` were sent ahead,
   * and come before the change's own text.
   */
  source?: { index: number; parts: number; change: TextChange };
}

export interface SourcePart {
  place: number;
  text: string;
}

/** Either may throw, and the other side has then seen nothing of that message. */
export interface Outlet {
  part(part: SourcePart): void;
  call(packed: PackedArguments): void;
}

export class SourceChannel {
  #last = "";
  #parts: string[] = [];

  /** One call at a time. */
  async send(args: unknown[], outlet: Outlet): Promise<void> {
    const index = args.findIndex((argument) => sourceIn(argument).length >= LONG_SOURCE_CHARS);
    if (index < 0) return outlet.call({ args });
    const source = sourceIn(args[index]);
    const change = changeBetween(this.#last, source);
    const parts = Math.floor(change.insert.length / PART_CHARS);
    for (let place = 0; place < parts; place++) {
      outlet.part({ place, text: change.insert.slice(0, PART_CHARS) });
      change.insert = change.insert.slice(PART_CHARS);
      await nextTask();
    }
    outlet.call({ args: withSource(args, index, ""), source: { index, parts, change } });
    this.#last = source;
  }

  receivePart({ place, text }: SourcePart): void {
    this.#parts[place] = text;
  }

  receive({ args, source }: PackedArguments): unknown[] {
    if (!source) return args;
    const insert = this.#parts.slice(0, source.parts).join("") + source.change.insert;
    this.#parts = [];
    this.#last = applyChange(this.#last, { ...source.change, insert });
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
