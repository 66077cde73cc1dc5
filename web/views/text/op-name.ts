// Which op a place in the IR names.

import type { Text } from "@codemirror/state";
import type { Registry, TextRange } from "passlab/engine";

type OpInfo = Registry["ops"][number];

/** A long line is read only this far either way, and the op around a short name is looked for this many lines up. */
const REACH = 200;
const OP_POSITION = /^\s*(?:%[^=]*=\s*)?$/;
const OPENING = /^\s*(?:%[^=]*=\s*)?([a-z_]\w*)\./;

export function opNameAt(doc: Text, offset: number, ops: OpInfo[]): (TextRange & { op: OpInfo }) | undefined {
  const line = doc.lineAt(offset);
  const before = doc.sliceString(Math.max(line.from, offset - REACH), offset);
  const head = /[\w.$]*$/.exec(before)?.[0] ?? "";
  const tail = /^[\w.$]*/.exec(doc.sliceString(offset, Math.min(line.to, offset + REACH)))?.[0] ?? "";
  const lead = before.slice(0, before.length - head.length);
  if (/[!#%@^]$/.test(lead)) return undefined;

  const word = head + tail;
  const prefixes = OP_POSITION.test(lead) ? [...dialectsAround(doc, line.number), "func", "builtin"] : [];
  const names = [word, ...prefixes.map((dialect) => `${dialect}.${word}`)];
  const [op] = names.flatMap((name) => ops.find((known) => known.name === name) ?? []);
  return op && { op, from: offset - head.length, to: offset + tail.length };
}

/** The dialects of the ops around a line, by indentation, innermost first. Inside one, its prefix may be left out. */
function* dialectsAround(doc: Text, number: number): Generator<string> {
  let depth = doc.line(number).text.search(/\S/);
  for (let above = number - 1; above >= Math.max(1, number - REACH); above--) {
    const text = doc.line(above).text.slice(0, REACH);
    const dialect = OPENING.exec(text)?.[1];
    if (!dialect || text.search(/\S/) >= depth) continue;
    depth = text.search(/\S/);
    yield dialect;
  }
}
