// A dumped op cut at the edges of the ops inside it that a pass could run on. It goes by indentation, not by dialect.

import { shapeOf } from "../diff/alignment";
import type { Pace } from "../../lib/engine/pacer.js";

export interface Outline {
  /** The op's name, such as `func.func`. */
  name: string;
  symbol: string | undefined;
  /** What a later dump of the same op has in common with it: its symbol, or else its name. */
  key: string;
  /** Its text as the dump has it, indented by `depth` levels. */
  indented: string;
  depth: number;
  /** That text in stretches of whole lines. Empty for a function, whose body is not looked into. */
  pieces: (string | Outline)[];
  children: Outline[];
  isFunction: boolean;
}

export const MODULE = "builtin.module";
const OPENING = /^\s*"?([\w.$-]*)"?(?: (?:[\w"]+ )*@("(?:[^"\\]|\\.)*"|[\w$.-]+))?/;
const GENERIC_SYMBOL = /\bsym_name = "([^"]*)"/;
/** Lines that any two versions of a module, or any two modules, are likely to share. */
const FRAME = /^\s*(\}$|\S*func )/;
/** Modules do not nest deeper than this, and the cost of a dump grows with each level. */
const MOST_DEPTH = 8;
const LINES_PER_PACE = 64;

export const firstLineOf = (op: string) => /^[^#!\n].*/m.exec(op)?.[0] ?? "";
export const isFunctionName = (name: string) => name.endsWith("func");
export const outdent = (text: string, depth: number) =>
  depth === 0 ? text : text.replace(new RegExp(`^ {${2 * depth}}`, "gm"), "");
export const textOf = ({ indented, depth }: Outline) => outdent(indented, depth);

/** That of the op which `line` opens. */
export function nameIn(line: string): string {
  const word = OPENING.exec(line)?.[1] ?? "";
  return word === "module" ? MODULE : word;
}

export function symbolIn(line: string): string | undefined {
  return OPENING.exec(line)?.[2]?.replace(/^"(.*)"$/, "$1") ?? GENERIC_SYMBOL.exec(line)?.[1];
}

/** `anchors` names the ops that the log has dumps of. One of those that has no symbol and holds none is a function. */
export async function outlineOf(indented: string, anchors: Set<string>, pace: Pace, depth = 0): Promise<Outline> {
  const line = firstLineOf(indented);
  const name = nameIn(line);
  const symbol = symbolIn(line) ?? GENERIC_SYMBOL.exec(indented.slice(indented.lastIndexOf("\n") + 1))?.[1];
  const key = symbol === undefined ? name : `@${symbol}`;
  const isFunction = isFunctionName(name);
  const outline: Outline = { name, symbol, key, indented, depth, pieces: [], children: [], isFunction };
  if (isFunction || depth === MOST_DEPTH) return outline;

  // An op inside starts two spaces further in; so do its block labels and its closing brace.
  const inner = 2 * depth + 2;
  const startsOp = new RegExp(`^ {${inner}}[\\w"]`);
  for (const piece of indented.split(new RegExp(`\\n(?= {${inner}}[^\\s}^]| {${inner - 2}}\\S)`))) {
    const mayBeAnchor = startsOp.test(piece) && /^(.*\{$|\s*\S*func\b)/m.test(firstLineOf(piece));
    const child = mayBeAnchor ? await outlineOf(piece, anchors, pace, depth + 1) : undefined;
    const isAnchor =
      child && (child.symbol !== undefined ? !child.name.endsWith("call") : child.isFunction || isContainer(child));
    if (isAnchor) outline.children.push(child);
    outline.pieces.push(isAnchor ? child : piece);
    await pace();
  }
  outline.isFunction = anchors.has(name) && symbol === undefined && !isContainer(outline);
  return outline;
}

export const isContainer = ({ name, children }: { name: string; children: unknown[] }) =>
  name === MODULE || name === "gpu.module" || children.length > 0;

export const contentsOf = ({ children }: { children: { key: string }[] }) => children.map(({ key }) => key).join();

export function descendantsOf(outline: Outline): Outline[] {
  return outline.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** The share of their lines that two texts of an op have in common, from 0 to 1. */
export async function likeness(first: string, second: string, pace: Pace): Promise<number> {
  if (first === second) return 1;
  const unmatched = new Map<string, number>();
  let [lines, common] = [0, 0];
  await eachShape(first, pace, (shape) => {
    lines++;
    unmatched.set(shape, (unmatched.get(shape) ?? 0) + 1);
  });
  await eachShape(second, pace, (shape) => {
    lines++;
    const left = unmatched.get(shape) ?? 0;
    if (left > 0) common++;
    unmatched.set(shape, left - 1);
  });
  // Only equal texts score 1.
  return (2 * common) / (lines + 0.01);
}

/** Of the lines after the first that tell one op from another. */
async function eachShape(text: string, pace: Pace, visit: (shape: string) => void): Promise<void> {
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0 && !FRAME.test(line)) visit(shapeOf(line));
    if (index % LINES_PER_PACE === 0) await pace();
  }
}

/** A function's first line, but for the names of its arguments. Passes on the function leave it alone. */
export const signatureOf = (text: string) => shapeOf(firstLineOf(text)).replace(/( attributes)? \{.*/, "");
