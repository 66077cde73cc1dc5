// A lit test that checks a run's output with FileCheck, whatever numbers the values get.

import { toFlags, type Invocation } from "./command";

const FUNCTION = /^\s*[\w.]*\.func\b[^@]*@(?:"(?:[^"\\]|\\.)*"|[\w$.-]+)\(/;
const STRING_OR_VALUE = /("[^"\\]*(?:\\.[^"\\]*)*")|%[\w$.-]+|\{\{+|\[\[+/g;
const OLD_DIRECTIVE = /^\s*\/\/.*\b(RUN|CHECK[\w-]*):.*\n?/gm;

export function toFileCheckTest(invocation: Invocation, input: string, output: string): string {
  const body = input.replace(OLD_DIRECTIVE, "").trim();
  // FileCheck finds its prefix anywhere in the file, even in a string of the IR.
  let prefix = "CHECK";
  for (let number = 1; body.includes(prefix); number++) prefix = `OUTPUT${number}`;
  const checker = prefix === "CHECK" ? "FileCheck %s" : `FileCheck %s --check-prefix=${prefix}`;
  const run = `// RUN: mlir-opt %s ${toFlags(invocation).replaceAll("%", "%%")} | ${checker}`;
  return `${run}\n\n${checksOf(output, prefix).join("\n")}\n\n${body}\n`;
}

function checksOf(output: string, prefix: string): string[] {
  const checks: string[] = [];
  const check = (suffix: string, pattern: string) => {
    checks.push(`// ${`${prefix}${suffix}:`.padEnd(12)} ${pattern}`);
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
