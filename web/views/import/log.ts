// Reads what `--mlir-print-ir-after-all` wrote. It needs no dialect: the IR stays text.

import { pacer } from "../pacer";
import { Lines } from "../text/lines";
import { inlineAliases } from "./aliases";

export interface LoggedStep {
  pass: string;
  /** The function or other symbol that the pass ran on. */
  symbol: string | undefined;
  failed: boolean;
  /** The same op as the log last showed it, if it did. */
  before: string | undefined;
  after: string;
  changed: boolean;
}

interface Dump {
  when: string;
  title: string;
  /** All that follows the header, up to the next. */
  section: string;
}

const HEADER = /^(?:\/\/ -----\/\/|(?:\/\/ )?\*\*\*) IR Dump (Before|After) (.*?) (?:\/\/----- \/\/|\*\*\*) *$/gm;
const SYMBOL = /@("(?:[^"\\]|\\.)*"|[\w$.-]+)|sym_name = "([^"]*)"/;
const ALIAS = /^[#!]/;

/** A file of IR may quote one dump's header; a log has several. */
export function isLog(text: string): boolean {
  const headers = text.matchAll(HEADER);
  return !headers.next().done && !headers.next().done;
}

export async function readLog(log: string, signal?: AbortSignal): Promise<LoggedStep[]> {
  const pace = pacer();
  const dumps = dumpsOf(log);
  const onlyBefore = dumps.every(({ when }) => when === "Before");
  const mixesScopes = dumps.some(({ section }) => !isModule(section));
  const known = new KnownIr(pace);
  const steps: LoggedStep[] = [];
  for (const { when, title, section } of dumps) {
    await pace();
    signal?.throwIfAborted();
    const text = mixesScopes ? inlineAliases(firstOp(section)) : firstOp(section);
    await pace();
    const before = await known.replace(text);
    if (when === "Before" && !onlyBefore) continue;
    const scope = /operation: @(.*)\)$/.exec(title)?.[1];
    steps.push({
      pass: (onlyBefore ? "before " : "") + passOf(title),
      symbol: scope ?? (isModule(text) ? undefined : symbolOf(text)),
      failed: / Failed\b/.test(title),
      before,
      after: text,
      changed: before !== undefined && (await differ(before, text, pace)),
    });
  }
  return steps;
}

/** In the generic form, a function's values are numbered from the start of whatever was dumped. */
async function differ(before: string, after: string, pace: () => Promise<void>): Promise<boolean> {
  if (before === after) return false;
  const [old, now] = [new Lines(before), new Lines(after)];
  if (old.count !== now.count) return true;
  const [renumberOld, renumberNew] = [renumberer(), renumberer()];
  for (let line = 0; line < old.count; line++) {
    if (renumberOld(old.at(line)) !== renumberNew(now.at(line))) return true;
    await pace();
  }
  return false;
}

/** Numbers the values of one line after another, in the order in which they first appear. */
function renumberer(): (line: string) => string {
  const numbers = new Map<string, string>();
  return (line) =>
    line.replace(/%(?:arg)?\d+/g, (name) => {
      const number = numbers.get(name) ?? `%${numbers.size}`;
      numbers.set(name, number);
      return number;
    });
}

function passOf(title: string): string {
  const name = title.replace(/ \('[^']*' operation.*$| Failed\b/g, "");
  return /\(([\w-]+)\)$/.exec(name)?.[1] ?? /^[\w:<> ()]+?: (.+)$/.exec(name)?.[1] ?? name;
}

function dumpsOf(log: string): Dump[] {
  const headers = [...log.matchAll(HEADER)];
  return headers.map((header, index) => ({
    when: header[1] ?? "",
    title: header[2] ?? "",
    section: log.slice(header.index + header[0].length, headers[index + 1]?.index),
  }));
}

/** Drops what the tool wrote after the dumped op: diagnostics, reports, its own output. */
function firstOp(section: string): string {
  const lines = section.trim().split("\n");
  const opens = (line: string) => /\{\s*$/.test(line);
  let end = lines.findIndex((line) => line !== "" && !ALIAS.test(line));
  if (end < 0) return lines.join("\n");
  while (opens(lines[end] ?? "")) {
    do end++;
    while (lines[end]?.startsWith("}") === false);
  }
  while (lines[end + 1]?.startsWith("#loc")) end++;
  return lines.slice(0, end + 1).join("\n");
}

const firstLineOf = (op: string) => /^[^#!\n].*/m.exec(op)?.[0] ?? "";
const isModule = (op: string) => /^("builtin\.module"|(builtin\.)?module\b)/.test(firstLineOf(op));

function symbolOf(op: string): string | undefined {
  const match = SYMBOL.exec(firstLineOf(op));
  return match?.[1] ?? match?.[2];
}

/** The newest text of the module and of each symbol in it, as dumps of either arrive. */
class KnownIr {
  /** The last whole module, cut at the edges of its symbols. */
  private pieces: { text: string; symbol?: string }[] = [];
  private readonly symbols = new Map<string, string>();

  constructor(private readonly pace: () => Promise<void>) {}

  /** Records `op` and returns its previous text. */
  async replace(op: string): Promise<string | undefined> {
    const symbol = symbolOf(op);
    if (symbol !== undefined && (!isModule(op) || this.symbols.has(symbol))) {
      const before = this.symbols.get(symbol);
      this.symbols.set(symbol, op);
      return before;
    }
    const before = this.pieces.length > 0 ? await this.module() : undefined;
    await this.cut(op);
    return before;
  }

  private async module(): Promise<string> {
    const texts: string[] = [];
    for (const { text, symbol } of this.pieces) {
      texts.push(symbol === undefined ? text : (this.symbols.get(symbol) ?? "").replace(/^(?=.)/gm, "  "));
      await this.pace();
    }
    return texts.join("\n");
  }

  private async cut(module: string): Promise<void> {
    this.symbols.clear();
    this.pieces = [];
    // A child of the module starts at two spaces; so do its block labels and its closing brace.
    for (const text of module.split(/\n(?= {2}[^\s}^]|\S)/)) {
      const symbol = /^ {2}[^%]/.test(text) ? symbolOf(text) : undefined;
      const isNew = symbol !== undefined && !this.symbols.has(symbol);
      if (isNew) this.symbols.set(symbol, text.replace(/^ {2}/gm, ""));
      this.pieces.push(isNew ? { text, symbol } : { text });
      await this.pace();
    }
  }
}
