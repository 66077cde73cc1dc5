// The ops of a dump, with the values and blocks that each uses.
//
// It goes by the layout that MLIR's printer gives to all dialects: an op starts a line, a region's opening brace ends
// one, and its closing brace starts one. So it also reads the syntax of other releases, and IR that does not verify.

import type { Pace } from "../../lib/engine/pacer.js";
import { Lines } from "../text/lines";
import { Aliases } from "./aliases";
import { isFunctionName, MODULE, symbolIn } from "./outline";

/** An op, or the label of a block. */
export interface DumpedOp {
  /** Its place among the dump's ops, which are in the order of the text. */
  index: number;
  /** `LABEL` for a label. */
  name: string;
  symbol: string | undefined;
  /** The label of its block, or else the op around it. */
  parent: DumpedOp | undefined;
  firstLine: number;
  lastLine: number;
  /** Its own text, without names of values and blocks, aliases and locations. */
  shape: string;
  location: string;
  /** Absent where the dump does not define the name. */
  uses: (Definition | undefined)[];
}

/** The nth name that an op or a label defines. */
export interface Definition {
  op: DumpedOp;
  number: number;
}

export interface DumpedIr {
  lines: Lines;
  ops: DumpedOp[];
}

export const LABEL = "^";

const RESULTS = /%[\w$.:%, -]+ = /.source;
const QUOTED_NAME = /"([\w$.-]+)"\(/.source;
/** Without a prefix or results, only these words are told from the next line of an op. */
const BARE_NAME = /((?:[A-Za-z_][\w$]*\.[\w$.]+|module|return|yield|call|call_indirect)(?![\w$.]| =))/.source;
const OP_START = `^ *(?:(${RESULTS})(?:${QUOTED_NAME}|([\\w$.]+))|${QUOTED_NAME}|${BARE_NAME})`;
const OP_LINE = new RegExp(OP_START);
const LABEL_LINE = /^ *\^[\w$.-]+(?:\(.*\))?:/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const NAME = new RegExp(`${STRING}|[%^][\\w$.-]+|//.*`, "g");
const LOCATION_PART = new RegExp(`${STRING}| loc\\(|[()]`, "g");
const LINES_PER_PAUSE = 128;

/** Counts the ops that are printed, and so not the terminators and bodies that a custom syntax leaves out. */
export async function countOps(text: string, pace: Pace): Promise<number> {
  const starts = new RegExp(OP_START, "gm");
  let count = 0;
  while (starts.test(text)) if (++count % 4096 === 0) await pace();
  return count;
}

/** Undefined if the text is cut short, or is not laid out as a printer does it. */
export async function readOps(text: string, pace: Pace): Promise<DumpedIr | undefined> {
  const lines = new Lines(text);
  const reader = new Reader(new Aliases(lines.text));
  for (let line = 0; line < lines.count; line++) {
    if (!reader.take(lines.at(line), line)) return undefined;
    if (line % LINES_PER_PAUSE === 0) await pace();
  }
  return reader.isComplete || lines.count === 0 ? { lines, ops: reader.ops } : undefined;
}

/** The op around an op. */
export function holderOf({ parent }: DumpedOp): DumpedOp | undefined {
  return parent?.name === LABEL ? parent.parent : parent;
}

type Use = [user: DumpedOp, position: number];

/** An op whose lines have not ended. */
interface Open {
  op: DumpedOp;
  defined: number;
  /** The names in its text that are not in scope: arguments if a region follows, and else uses ahead of a definition. */
  unbound: [name: string, position: number][];
  /** How many names were in scope ahead of its arguments. */
  mark: number;
}

interface Region {
  owner: Open | undefined;
  label: DumpedOp | undefined;
  last: Open | undefined;
  holdsSymbols: boolean;
  mark: number;
  blocks: Map<string, Definition>;
  branches: [name: string, use: Use][];
}

class Reader {
  readonly ops: DumpedOp[] = [];
  private region = this.regionOf(undefined, 0);
  private readonly outer: Region[] = [];
  private readonly values = new Map<string, Definition>();
  private readonly inScope: string[] = [];
  private readonly awaited = new Map<string, Use[]>();

  constructor(private readonly aliases: Aliases) {}

  get isComplete(): boolean {
    return this.outer.length === 0 && this.ops.length > 0;
  }

  /** False if the line has no place. */
  take(text: string, line: number): boolean {
    const indent = text.search(/\S/);
    const isOutside = this.outer.length === 0;
    if (indent < 0 || (isOutside && indent === 0 && /^[#!/]/.test(text))) return true;
    const start = OP_LINE.exec(text);
    if (start) {
      this.beginOp(start, text, line);
    } else if (!isOutside && LABEL_LINE.test(text)) {
      this.beginBlock(text, line);
      return true;
    } else if (text[indent] === "}" && !this.closeRegion()) {
      return false;
    }
    const open = this.region.last ?? this.region.owner;
    if (!open) return false;
    open.op.lastLine = line;
    const rest = text.slice(start?.[1] ? indent + start[1].length : indent);
    const shape = this.addText(open.op, rest, (name) => this.use(open, name));
    if (shape.endsWith("{")) this.openRegion(open);
    return true;
  }

  private beginOp([, results, ...names]: RegExpExecArray, text: string, line: number): void {
    const { region } = this;
    this.endOp();
    const word = names.find(Boolean) ?? "";
    const op = this.add(word === "module" ? MODULE : word, region.label ?? region.owner?.op, line);
    op.symbol = region.holdsSymbols && !results ? symbolIn(text) : undefined;
    const defined = results?.match(/%[\w$.-]+/g) ?? [];
    defined.forEach((name, number) => this.defineAwaited(name, { op, number }));
    op.shape = results?.replace(NAME, "%") ?? "";
    region.last = { op, defined: defined.length, unbound: [], mark: this.inScope.length };
  }

  private beginBlock(text: string, line: number): void {
    const { region } = this;
    this.endOp();
    const op = (region.label = this.add(LABEL, region.owner?.op, line));
    let number = 0;
    this.addText(op, text.trimStart(), (name) => {
      if (name.startsWith("^")) region.blocks.set(name, { op, number: number++ });
      else this.defineAwaited(name, { op, number: number++ });
    });
  }

  private add(name: string, parent: DumpedOp | undefined, line: number): DumpedOp {
    const index = this.ops.length;
    const op = { index, name, symbol: undefined, parent, firstLine: line, lastLine: line, shape: "", location: "" };
    return (this.ops[index] = Object.assign(op, { uses: [] }));
  }

  /** Returns the shape of `text`. */
  private addText(op: DumpedOp, text: string, onName: (name: string) => void): string {
    const [bare, location] = withoutLocations(text);
    const shape = bare.replace(NAME, (found) => {
      const sigil = found.charAt(0);
      if (sigil !== "%" && sigil !== "^") return sigil === '"' ? found : "";
      onName(found);
      return sigil;
    });
    op.shape += this.aliases.inline(shape.trimEnd().replace(/^builtin\.(?=module\b)/, ""));
    op.location = location && this.aliases.inline(location);
    return shape.trimEnd();
  }

  private use(open: Open, name: string): void {
    const position = open.op.uses.push(this.values.get(name)) - 1;
    if (name.startsWith("^")) this.region.branches.push([name, [open.op, position]]);
    else if (!this.values.has(name)) open.unbound.push([name, position]);
  }

  private define(name: string, definition: Definition): void {
    this.values.set(name, definition);
    this.inScope.push(name);
  }

  private defineAwaited(name: string, definition: Definition): void {
    this.define(name, definition);
    const owner = this.region.owner?.op.index ?? -1;
    for (const [user, position] of this.awaited.get(name) ?? []) {
      if (user.index > owner) user.uses[position] = definition;
    }
    this.awaited.delete(name);
  }

  private forgetSince(mark: number): void {
    while (this.inScope.length > mark) this.values.delete(this.inScope.pop() ?? "");
  }

  private endOp(): void {
    const { last } = this.region;
    if (!last) return;
    for (const [name, position] of last.unbound) {
      const uses = this.awaited.get(name) ?? [];
      uses.push([last.op, position]);
      this.awaited.set(name, uses);
    }
    this.forgetSince(last.mark);
    this.region.last = undefined;
  }

  private openRegion(owner: Open): void {
    for (const [name] of owner.unbound.splice(0)) this.define(name, { op: owner.op, number: owner.defined++ });
    this.outer.push(this.region);
    this.region = this.regionOf(owner, this.inScope.length);
  }

  private regionOf(owner: Open | undefined, mark: number): Region {
    const { name = MODULE, symbol } = owner?.op ?? {};
    const holdsSymbols = name === MODULE || (symbol !== undefined && !isFunctionName(name));
    return { owner, label: undefined, last: undefined, holdsSymbols, mark, blocks: new Map(), branches: [] };
  }

  private closeRegion(): boolean {
    const around = this.outer.pop();
    if (!around) return false;
    this.endOp();
    const { branches, blocks, mark } = this.region;
    for (const [name, [user, position]] of branches) user.uses[position] = blocks.get(name);
    this.forgetSince(mark);
    this.region = around;
    return true;
  }
}

/** The text without each `loc(…)`, and the last of them. */
function withoutLocations(text: string): [bare: string, location: string] {
  if (!text.includes(" loc(")) return [text, ""];
  let [bare, location] = ["", ""];
  let kept = 0;
  let depth = 0;
  for (const { 0: part, index } of text.matchAll(LOCATION_PART)) {
    if (depth === 0 && part === " loc(") {
      bare += text.slice(kept, index);
      kept = index;
      depth = 1;
    } else if (depth > 0 && part.endsWith("(")) {
      depth++;
    } else if (depth > 0 && part === ")" && --depth === 0) {
      location = text.slice(kept + " loc(".length, index);
      kept = index + 1;
    }
  }
  return [bare + text.slice(kept), location];
}
