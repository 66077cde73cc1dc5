// Finds the definition and the uses of a name in MLIR text that need not parse.

import { irTokens, type Token } from "./tokens";

export interface Span {
  from: number;
  to: number;
}

/** The part of a CodeMirror document that the search reads. Lines count from 1. */
export interface Document {
  lines: number;
  line(number: number): { from: number; text: string };
  lineAt(offset: number): { from: number; text: string; number: number };
}

export interface Occurrences {
  definition: Span | undefined;
  all: Span[];
}

const LOCAL_NAME = /^[%^]/;
const FUNCTION_START = /^\s*"?[\w.]*\.func\b/;

/** The occurrences of the name at `offset`, within `reach` lines of it. */
export function occurrencesAt(document: Document, offset: number, reach = Infinity): Occurrences | undefined {
  const here = document.lineAt(offset);
  const name = namesIn(here.text).find(({ from, to }) => here.from + from <= offset && offset <= here.from + to)?.name;
  if (name === undefined) return undefined;

  const all: Span[] = [];
  let definition: Span | undefined;
  const [first, last] = scopeOf(document, here.number, LOCAL_NAME.test(name), reach);
  for (let number = first; number <= last; number++) {
    const line = document.line(number);
    if (!line.text.includes(name)) continue;
    for (const token of namesIn(line.text).filter((token) => token.name === name)) {
      const span = { from: line.from + token.from, to: line.from + token.to };
      if (defines(line.text, token)) {
        // Sibling regions reuse names: the nearest definition above the cursor is the one in force.
        if (definition && span.from > offset) return { definition, all };
        if (definition) all.length = 0;
        definition = span;
      }
      all.push(span);
    }
  }
  return { definition, all };
}

function namesIn(line: string): (Token & { name: string })[] {
  return irTokens(line)
    .map((token) => ({ ...token, name: line.slice(token.from, token.to).replace(/(?<=.)#\d+$/, "") }))
    .filter(({ name }) => /^[%^@#!]/.test(name));
}

/** Values and blocks belong to their function, other names to the file. */
function scopeOf(document: Document, line: number, local: boolean, reach: number): [number, number] {
  const opensScope = (number: number) => local && FUNCTION_START.test(document.line(number).text);
  let [first, last] = [line, line];
  while (first > Math.max(1, line - reach) && !opensScope(first)) first--;
  while (last < Math.min(document.lines, line + reach) && !opensScope(last + 1)) last++;
  return [first, last];
}

function defines(line: string, { kind, from, to }: Token): boolean {
  const [before, after] = [line.slice(0, from), line.slice(to)];
  switch (kind) {
    case "value":
      return (
        /^(:\d+)?(\s*,\s*%[\w$.-]+(:\d+)?)*\)?\s*=/.test(after) ||
        (/^\s*:/.test(after) && /^\s*\^/.test(before)) ||
        (/^:\s*\D/.test(after) && /(^|[(,])\s*$/.test(before))
      );
    case "symbol":
      return /^\s*(module|[\w.]*(func|global|module|sequence))\s+([\w"]+\s+)*$/.test(before);
    default:
      return before.trim() === "";
  }
}
