// The JavaScript that comes with a request: loading it, running it, and pointing at the place where it failed.

import * as api from "../api.js";
import { describeException } from "../mlir-error.js";
import type { Diagnostic, TextRange } from "../types.js";
import { confine, withoutModuleSyntax } from "./confinement.js";

const { Blob, URL } = globalThis;
const report = reportError.bind(globalThis);
const listen = addEventListener.bind(globalThis);

/** The line that opens the function comes before the user's first. */
const PROLOGUE = "export default function (passlab) {\n";

interface Position {
  line: number;
  column: number;
}

/** A script is loaded as a module, which a Content-Security-Policy can allow without `unsafe-eval`. */
export class Script {
  readonly #url: string;
  #main?: Promise<{ default(library: typeof api): unknown }>;

  constructor(readonly source: string) {
    confine();
    const code = `${PROLOGUE}${withoutModuleSyntax(source)}\n}`;
    this.#url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  }

  /** Resolves with a function that runs the script. */
  async load(): Promise<() => void> {
    this.#main ??= import(/* @vite-ignore */ /* webpackIgnore: true */ this.#url).finally(() =>
      URL.revokeObjectURL(this.#url),
    );
    const main = await this.#main;
    return () => void main.default(api);
  }

  /** An exception that the script threw, or one of its passes. */
  diagnose(exception: unknown): Diagnostic {
    const position = this.#positionInStack(exception) ?? this.#reportedPosition(exception);
    const place = position ? `script:${position.line}:${position.column}` : "script";
    const range = position && this.#range(position);
    const word = range && this.source.slice(range.from, range.to);
    const isModuleSyntax = exception instanceof SyntaxError && (word === "import" || word === "export");
    const message = isModuleSyntax
      ? `a script cannot ${word}: the library is in scope as 'passlab'`
      : describeException(exception);
    return { severity: "error", origin: "script", message, range, notes: [], text: `${place}: error: ${message}\n` };
  }

  #positionInStack(exception: unknown): Position | undefined {
    const stack = exception instanceof Error ? (exception.stack ?? "") : "";
    const [, line, column] = /^:(\d+):(\d+)/.exec(stack.split(this.#url)[1] ?? "") ?? [];
    return line ? { line: Number(line) - 1, column: Number(column) } : undefined;
  }

  /** A syntax error has no stack, but the browser's own report of it has the position. */
  #reportedPosition(exception: unknown): Position | undefined {
    let position: Position | undefined;
    const read = (event: ErrorEvent) => {
      event.preventDefault();
      if (event.filename === this.#url) position = { line: event.lineno - 1, column: event.colno };
    };
    listen("error", read, { once: true });
    report(exception);
    return position;
  }

  /** From the position to the end of the word there. An error in the closing brace is put at the end. */
  #range({ line, column }: Position): TextRange {
    const start = this.source.split("\n", Math.max(line - 1, 0)).reduce((offset, text) => offset + text.length + 1, 0);
    const from = Math.min(start + Math.max(column - 1, 0), this.source.length);
    return { from, to: from + (/^[\w$]+|^./.exec(this.source.slice(from))?.[0].length ?? 0) };
  }
}
