// A lit test that checks a run's output with FileCheck, whatever numbers the values get.

import { DEFAULT_MARKER, oneLine, toFlags, type Invocation } from "./command";
import { directivePattern, hiddenInCheck, hiddenInProse, withoutDirectives } from "./directives";

const FUNCTION = /^\s*[\w.]*\.func\b[^@]*@(?:"(?:[^"\\]|\\.)*"|[\w$.-]+)\(/;
const STRING_OR_VALUE = /("[^"\\]*(?:\\.[^"\\]*)*")|%[\w$.-]+|\{\{+|\[\[+/g;

export interface TestChunk {
  input: string;
  /** Absent if the chunk fails. */
  output?: string;
}

/** Several chunks are joined by the usual marker, since the RUN line would be cut at any other that it named. */
export function toFileCheckTest(invocation: Invocation, chunks: TestChunk[]): string {
  const marker = chunks.length > 1 ? DEFAULT_MARKER : undefined;
  const flags = oneLine(toFlags({ ...invocation, marker })).replaceAll("%", "%%");
  const notes = invocation.caveats.map((caveat) => `// ${hiddenInProse(oneLine(caveat))}\n`).join("");
  const directive = directivePattern(chunks.map(({ input }) => input).join(""));
  const stale = marker ? new RegExp(`${directive.source}|${marker}`) : directive;
  const bodies = chunks.map(({ input }) => withoutDirectives(input, stale).trim());
  // FileCheck finds its prefix anywhere in the file, even in a string of the IR.
  let prefix = "CHECK";
  const others = [flags, notes, ...bodies];
  for (let number = 1; others.some((text) => text.includes(prefix)); number++) prefix = `OUTPUT${number}`;

  const tool = chunks.some(({ output }) => output === undefined) ? "not mlir-opt" : "mlir-opt";
  const checker = prefix === "CHECK" ? "FileCheck %s" : `FileCheck %s --check-prefix=${prefix}`;
  const parts = chunks.map(({ output }, index) => {
    const checks = output === undefined ? ["// This chunk fails."] : checksOf(output, prefix);
    return `${checks.join("\n")}\n\n${bodies[index]}`.trimEnd();
  });
  return `// RUN: ${tool} %s ${flags} | ${checker}\n${notes}\n${parts.join(`\n\n${marker}\n\n`)}\n`;
}

export function checksOf(output: string, prefix: string): string[] {
  const checks: string[] = [];
  const check = (suffix: string, pattern: string) => {
    checks.push(`// ${`${prefix}${suffix}:`.padEnd(12)} ${hiddenInCheck(pattern)}`);
  };
  let values = new Captures();
  let follows = false;
  for (const line of output.split("\n")) {
    const label = FUNCTION.exec(line)?.[0];
    if (label) {
      values = new Captures();
      check("-LABEL", literal(label));
      check("-SAME", values.pattern(line.slice(label.length), line));
    } else if (line.trim()) {
      check(follows ? "-NEXT" : "", values.pattern(line, line));
    }
    follows = line.trim() !== "";
  }
  return checks;
}

/** Escapes what FileCheck would read as a regular expression or a variable. */
function literal(text: string): string {
  return text.replace(/\{\{+|\[\[+/g, asRegex);
}

function asRegex(brackets: string): string {
  return `{{${brackets.replace(/./g, "\\$&")}}}`;
}

/** The FileCheck variables of one function. */
class Captures {
  private readonly variables = new Map<string, { variable: string; indent: number }>();
  private count = 0;

  pattern(text: string, line: string): string {
    const indent = line.search(/\S/);
    // A region's values end with it, and the next region may reuse their names.
    if (line[indent] === "}") this.forgetDeeperThan(indent);
    const results = /^\s*(%[\w$.:-]+,? )+=/.exec(text)?.[0].length ?? 0;
    return text.replace(STRING_OR_VALUE, (match, string: string | undefined, offset: number) => {
      if (string) return literal(string);
      if (!match.startsWith("%")) return asRegex(match);
      return this.capture(match, offset < results ? indent : indent + 1);
    });
  }

  private capture(value: string, indent: number): string {
    const known = this.variables.get(value);
    if (known) return `%[[${known.variable}]]`;
    const variable = `V${this.count++}`;
    this.variables.set(value, { variable, indent });
    return `%[[${variable}:[-a-zA-Z0-9_$.]+]]`;
  }

  private forgetDeeperThan(indent: number): void {
    for (const [value, known] of this.variables) {
      if (known.indent > indent) this.variables.delete(value);
    }
  }
}
