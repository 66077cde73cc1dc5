// What is said of an op, in the manual and over the editor alike.

import type { OpDetails, OpPart } from "../../lib/wasm/types.js";

/** A label and its lines. In a line, code stands between backquotes. */
export type Fact = [label: string, lines: string[]];

const EXAMPLE_MARKER = /^\/\/ ----- /m;

/** The examples in the text of op-examples.mlir, by op. */
export function examplesIn(text: string): Map<string, string> {
  const pieces = text.split(EXAMPLE_MARKER).slice(1);
  return new Map(pieces.map((piece) => [piece.split("\n", 1)[0] ?? "", piece.replace(/.*\n/, "").trimEnd()]));
}

/** The op's format after its name, if it has one. */
export function syntaxOf({ name, format }: OpDetails): string | undefined {
  return format ? `${name} ${format.replaceAll("\n", "\\n").replace(/ +/g, " ").trim()}` : undefined;
}

export function factsOf(op: OpDetails): Fact[] {
  const names = (list: string[]) => (list.length > 0 ? [[...new Set(list)].map(code).join(", ")] : []);
  const syntax = op.hasCustomSyntax ? "its own, as in the example" : "the generic form only";
  const facts: Fact[] = [
    ["Syntax", op.format ? [] : [syntax]],
    ["Operands", op.operands.map(partLine)],
    ["Results", op.results.map(partLine)],
    ["Properties", op.properties.map(partLine)],
    ["Regions", op.regions.map(partLine)],
    ["Successors", op.successors.map(partLine)],
    ["Types", op.rules],
    ["Inside", names(op.parents)],
    ["Traits", names(op.traits)],
    ["Effects", op.effects],
    ["Folds", names(op.folds)],
    ["Patterns", names(op.patterns)],
  ];
  return facts.filter(([, lines]) => lines.length > 0);
}

function partLine({ name, constraint, arity, cases, default: fallback }: OpPart): string {
  const kind = cases.length > 0 ? cases.map(code).join(", ") : constraint || "any";
  const remark = fallback ? ` (by default ${code(fallback)})` : arity === "one" ? "" : ` (${arity})`;
  return `${code(name)}${remark}: ${kind}`;
}

function code(text: string): string {
  return `\`${text}\``;
}
