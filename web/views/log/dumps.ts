// Finds the dumps in a log, under whatever colours and timestamps a terminal or a CI service has added.

import type { Pace } from "../../lib/engine/pacer.js";

export interface Dump {
  isBefore: boolean;
  /** The pass's argument, or its name where the header has none. */
  pass: string;
  /** The pass's name, as a timing report has it. */
  passName: string;
  options: string | undefined;
  failed: boolean;
  /** Under `--mlir-print-ir-module-scope`, the op that the pass ran on. The dump is then the whole module. */
  scope: { name: string; symbol: string | undefined } | undefined;
  /** The dumped op, with its aliases. */
  op: string;
  /** What the tool wrote between that and the next header: diagnostics, reports, its own output. */
  rest: string;
}

interface Header {
  from: number;
  to: number;
  /** What stands before it on its line. */
  stamp: string;
  when: string;
  title: string;
}

const HEADER =
  /^(.{0,200}?)(?:\/\/ -----\/\/|(?:\/\/ )?\*\*\*) IR Dump (Before|After) (.*?) (?:\/\/----- \/\/|\*\*\*)\s*$/;
// eslint-disable-next-line no-control-regex -- a terminal's escape sequences
const ESCAPE = /\x1b(?:\[[\d;?]*[A-Za-z]|_[^\x07\n]*\x07)/g;
/** A time of day, or seconds since a start. */
const TIME = /\d:\d\d|\d\.\d/;
const SCOPE = / \('([^']*)' operation(?:: @(.*))?\)$/;

function* headersOf(log: string): Generator<Header> {
  for (let found = log.indexOf("IR Dump "); found >= 0;) {
    const from = log.lastIndexOf("\n", found) + 1;
    const end = log.indexOf("\n", found);
    const to = end < 0 ? log.length : end;
    const [, stamp = "", when, title = ""] = HEADER.exec(log.slice(from, to).replace(ESCAPE, "")) ?? [];
    if (when && (stamp === "" || (TIME.test(stamp) && !stamp.includes("//")))) yield { from, to, stamp, when, title };
    found = log.indexOf("IR Dump ", to);
  }
}

/** Several views ask about each version of the input, which may be long. */
let judged = { text: "", isLog: false };

export function isLog(text: string): boolean {
  if (text !== judged.text) judged = { text, isLog: hasDumps(text) };
  return judged.isLog;
}

/** A test, or IR that has one header as a comment after its first op, is no log. */
function hasDumps(text: string): boolean {
  const [first, second] = headersOf(text);
  if (!first || second) return first !== undefined;
  return !/^\s*\/\/\s*RUN:/m.test(text) && !/^\}/m.test(text.slice(0, first.from));
}

export async function dumpsOf(log: string, pace: Pace): Promise<Dump[]> {
  const headers: Header[] = [];
  for (const header of headersOf(log)) {
    headers.push(header);
    await pace();
  }
  const dumps: Dump[] = [];
  for (const [index, { to, stamp, when, title }] of headers.entries()) {
    const section = log.slice(to, headers[index + 1]?.from);
    const plain = section.includes("\x1b") ? section.replace(ESCAPE, "") : section;
    const [op, rest] = splitFirstOp(stamp ? plain.replace(stampsLike(stamp), "") : plain);
    dumps.push({ isBefore: when === "Before", ...readTitle(title), op, rest });
    await pace();
  }
  return dumps;
}

/** Only the digits differ from line to line, and GitLab's letter for the stream. A blank line may lack the last space. */
function stampsLike(stamp: string): RegExp {
  const parts = stamp.trimEnd().split(/ *\d+(?:[OE]\b)?/);
  const literal = parts.map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  const gap = stamp.length - stamp.trimEnd().length;
  return new RegExp(`^${literal.join(" *\\d+[OE]?")}[ \\t]{0,${gap}}`, "gm");
}

/** `CSE`, `CSE (cse)` or, from LLVM 23 on, `CSEPass: cse{options}`. `Failed` follows the name. */
function readTitle(title: string): Pick<Dump, "pass" | "passName" | "options" | "failed" | "scope"> {
  const [, scopeName, symbol] = SCOPE.exec(title) ?? [];
  const [, name = "", spec, argument] = /^(.*?)(?:: (.*)| \(([\w.-]+)\))?$/.exec(title.replace(SCOPE, "")) ?? [];
  const [, pass, options] = /^([^{]*)(?:\{(.*)\})?/.exec(spec ?? "") ?? [];
  const passName = name.replace(/ Failed$/, "");
  return {
    pass: argument ?? (pass?.trim() || passName),
    passName,
    options: options?.trim() || undefined,
    failed: name.endsWith(" Failed"),
    scope: scopeName === undefined ? undefined : { name: scopeName, symbol },
  };
}

export function splitFirstOp(section: string): [op: string, rest: string] {
  const text = section.trim();
  const endOfLine = (from: number) => {
    const end = text.indexOf("\n", from);
    return end < 0 ? text.length : end;
  };
  const first = text.search(/^[^#!\n]/m);
  if (first < 0) return [text, ""];
  let end = endOfLine(first);
  while (text.slice(0, end).trimEnd().endsWith("{") && end < text.length) {
    const closer = text.indexOf("\n}", end);
    end = closer < 0 ? text.length : endOfLine(closer + 1);
  }
  while (text.startsWith("\n#loc", end)) end = endOfLine(end + 1);
  return [text.slice(0, end), text.slice(end + 1)];
}
