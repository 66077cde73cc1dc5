// The JavaScript that comes with a request: loading it, running it, and pointing at the place where it failed.

import * as api from "../api.js";
import { DeclarationError } from "../dialect/field.js";
import { IrdlError } from "../dialect/irdl.js";
import { describeException } from "../mlir-error.js";
import type { Diagnostic, Severity, TextRange } from "../types.js";
import { confine, withoutModuleSyntax } from "./confinement.js";
import { findKey } from "./key-finder.js";

const { Blob, URL } = globalThis;
const report = reportError.bind(globalThis);
const listen = addEventListener.bind(globalThis);

/** The line that opens the function comes before the user's first. */
const PROLOGUE = "export default function (passlab) {\n";

/** Endless recursion has a stack full of them. */
const MOST_CALLERS = 4;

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

  /** An exception that the script threw. */
  diagnose(exception: unknown): Diagnostic {
    const inIrdl = exception instanceof IrdlError && this.#placeInIrdl(exception);
    if (inIrdl) return inIrdl;
    const thrownAt = this.#positionsInStack(exception)[0] ?? this.#reportedPosition(exception);
    const position = thrownAt && exception instanceof DeclarationError ? this.#keyOf(exception, thrownAt) : thrownAt;
    const range = position && this.#range(position);
    const word = range && this.source.slice(range.from, range.to);
    const isModuleSyntax = exception instanceof SyntaxError && (word === "import" || word === "export");
    const message = isModuleSyntax
      ? `a script cannot ${word}: the library is in scope as 'passlab'`
      : describeException(exception);
    return this.#diagnostic("error", message, position);
  }

  /**
   * A run's diagnostics, led by one error for each place where its callbacks threw. The pass manager's own errors for
   * these, one for each op and with the library's frames, shrink to a note.
   */
  takeBlame(diagnostics: Diagnostic[], exceptions: unknown[]): Diagnostic[] {
    const unmatched = new Map<string, { exceptions: unknown[]; next: number }>();
    for (const exception of exceptions) {
      const text = describeException(exception);
      const alike = unmatched.get(text) ?? { exceptions: [], next: 0 };
      alike.exceptions.push(exception);
      unmatched.set(text, alike);
    }
    const errors = new Map<string, Diagnostic>();
    const others = diagnostics.filter((diagnostic) => {
      const alike = unmatched.get(/ threw (.*)/s.exec(diagnostic.message)?.[1] ?? "");
      if (!alike || diagnostic.severity !== "error") return true;
      const error = this.#blame(diagnostic, alike.exceptions[alike.next++]);
      const key = `${error.range?.from} ${error.message}`;
      if (!errors.has(key)) errors.set(key, error);
      return false;
    });
    if (errors.size === 0 && exceptions.length > 0) return [this.diagnose(exceptions[0]), ...others];
    return [...errors.values(), ...others];
  }

  #blame({ message, range, text }: Diagnostic, exception: unknown): Diagnostic {
    const [position, ...callers] = this.#positionsInStack(exception);
    const notes = callers.slice(0, MOST_CALLERS).map((caller) => this.#diagnostic("note", "called from here", caller));
    const place = /^.*?(?=error: )/.exec(text)?.[0] ?? "";
    const onOp = "while it ran on this op";
    if (range) {
      notes.push({
        severity: "note",
        origin: "source",
        message: onOp,
        range,
        notes: [],
        text: `${place}note: ${onOp}\n`,
      });
    }
    return this.#diagnostic("error", message, position, notes);
  }

  #diagnostic(severity: Severity, message: string, position?: Position, notes: Diagnostic[] = []): Diagnostic {
    const place = position ? `script:${position.line}:${position.column}` : "script";
    const text = `${place}: ${severity}: ${message}\n${notes.map((note) => note.text).join("")}`;
    return { severity, origin: "script", message, range: position && this.#range(position), notes, text };
  }

  /** The script's own frames, innermost first. */
  #positionsInStack(exception: unknown): Position[] {
    const stack = exception instanceof Error ? (exception.stack ?? "") : "";
    const frames = stack.split(this.#url).slice(1);
    return frames.flatMap((frame) => {
      const [, line, column] = /^:(\d+):(\d+)/.exec(frame) ?? [];
      return line ? { line: Number(line) - 1, column: Number(column) } : [];
    });
  }

  #keyOf({ path }: DeclarationError, call: Position): Position {
    const lines = this.source.slice(0, findKey(this.source, this.#range(call).from, path)).split("\n");
    return { line: lines.length, column: lines.at(-1)!.length + 1 };
  }

  /** The mistake at its own line, if the script has the text as it is. */
  #placeInIrdl({ text, diagnostics: [first] }: IrdlError): Diagnostic | undefined {
    const start = this.source.indexOf(text);
    if (start < 0 || !first?.range) return undefined;
    const lines = this.source.slice(0, start + first.range.from).split("\n");
    const position = { line: lines.length, column: lines.at(-1)!.length + 1 };
    return this.#diagnostic("error", `IRDL: ${first.message}`, position);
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
