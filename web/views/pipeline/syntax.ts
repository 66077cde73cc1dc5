// The shape of a pipeline's text, for editing it. The engine alone decides what is valid.
//
// The editors add one thing to MLIR's syntax: `!` before a pass or an anchor turns it off.

import type { Span } from "../text/names";

export interface PipelineItem extends Span {
  name: string;
  enabled: boolean;
  /** The text between the braces, if any. */
  options: string;
  /** Present on an anchor. */
  children?: PipelineItem[];
}

const MAX_NESTING = 200;
const CLOSERS: Record<string, string> = { "{": "}", '"': '"', "'": "'" };

/** The items of `text`, or nothing if its brackets or commas are out of place. */
export function parsePipeline(text: string): PipelineItem[] | undefined {
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const taken = pattern.exec(text)?.[0] ?? "";
    at += taken.length;
    return taken;
  };

  const parseItem = (depth: number): PipelineItem | undefined => {
    take(/\s*/y);
    const from = at;
    const enabled = !take(/!/y);
    const name = take(/[\w.$-]+/y);
    if (!name) return undefined;
    const item: PipelineItem = { name, enabled, options: "", from, to: at };
    if (take(/\s*(?=\{)/y) || text[at] === "{") {
      const end = endOfGroup(text, at);
      if (end === undefined) return undefined;
      item.options = text.slice(at + 1, end - 1).trim();
      at = end;
    } else if (take(/\s*\(/y)) {
      const children = depth < MAX_NESTING ? parseList(depth + 1) : undefined;
      if (!children || !take(/\s*\)/y)) return undefined;
      item.children = children;
    }
    return { ...item, to: at };
  };

  const parseList = (depth: number): PipelineItem[] | undefined => {
    const items: PipelineItem[] = [];
    take(/\s*/y);
    if (at === text.length || text[at] === ")") return items;
    do {
      const item = parseItem(depth);
      if (!item) return undefined;
      items.push(item);
    } while (take(/\s*,/y));
    return items;
  };

  const items = parseList(0);
  return text.slice(at).trim() === "" ? items : undefined;
}

/** The offset just after the brace or quote that closes the one at `start`. */
export function endOfGroup(text: string, start: number): number | undefined {
  const open: string[] = [];
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    const closer = open.at(-1);
    if (char === closer) open.pop();
    else if (closer !== '"' && closer !== "'" && CLOSERS[char]) open.push(CLOSERS[char]);
    if (open.length === 0) return at + 1;
  }
  return undefined;
}

export function printPipeline(items: PipelineItem[], comma = ", "): string {
  return items
    .map(({ name, enabled, options, children }) => {
      const rest = children ? `(${printPipeline(children, comma)})` : options && `{${options}}`;
      return (enabled ? "" : "!") + name + rest;
    })
    .join(comma);
}

/** `text` with spaces in place of what is turned off, so that offsets in errors still hold. */
export function blankDisabled(text: string): string {
  const chars = text.split("");
  const visit = (items: PipelineItem[]) => {
    let keptOne = false;
    items.forEach((item, index) => {
      const previous = items[index - 1];
      if (previous && !(keptOne && item.enabled)) chars.fill(" ", previous.to, item.from);
      if (item.enabled) visit(item.children ?? []);
      else chars.fill(" ", item.from, item.to);
      keptOne ||= item.enabled;
    });
  };
  visit(parsePipeline(text) ?? []);
  return chars.join("");
}

/** Splits `a=1 b={2,3} flag` into names and values. A bare flag has the value "true". */
export function parseOptions(text: string): Map<string, string> {
  const options = new Map<string, string>();
  let word = "";
  for (let at = 0; at <= text.length;) {
    const char = text[at] ?? " ";
    const end = CLOSERS[char] ? (endOfGroup(text, at) ?? text.length) : at + 1;
    if (!/\s/.test(char)) {
      word += text.slice(at, end);
    } else if (word) {
      const [name = "", ...value] = word.split("=");
      options.set(name, value.length > 0 ? value.join("=") : "true");
      word = "";
    }
    at = end;
  }
  return options;
}

export function printOptions(options: Map<string, string>): string {
  const spell = (value: string) => (/^[^{"'].*\s/.test(value) ? `{${value}}` : value);
  return [...options].map(([name, value]) => `${name}=${spell(value)}`).join(" ");
}
