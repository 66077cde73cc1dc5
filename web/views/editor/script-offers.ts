// What can follow in a script: the library's names, the keys of its declarations, and ops in strings and templates.
// The script is not parsed, so after a dot the members of every class are offered, each with its class.

import type { Registry } from "passlab/engine";
import { plainText } from "../text/format";
import json from "./api-names.json?raw";
import type { Offer } from "./completing";

/** A line of api-names.json, which the test of the public names writes. */
export interface OfferedName {
  name: string;
  /** After its owner's name, after any dot, as a key of an object, or in quotes. */
  place: "static" | "instance" | "key" | "string";
  owner: string;
  /** Absent unless it is a function. */
  parameters?: string;
  comment: string;
}

/** A bracket or a quote that is still open, and the word that led to it: a function's name or a key. */
interface Opening {
  mark: string;
  word: string;
}

const NAMES: OfferedName[] = JSON.parse(json);

/** The keys of an object, by the words that lead to it. `*` is any name. */
const KEY_OWNERS: [path: RegExp, owner: string][] = [
  [/registerDialect$/, "DialectDefinition"],
  [/(operands|results) \S+$/, "ValueDefinition"],
  [/properties \S+$/, "PropertyDefinition"],
  [/parameters \S+$/, "ParameterDefinition"],
  [/regions \S+$/, "RegionDefinition"],
  [/ops \S+$/, "OpDefinition"],
  [/types \S+$/, "TypeDefinition"],
  [/Dialect attributes \S+$/, "AttributeDefinition"],
  [/registerPass$/, "PassDefinition"],
  [/options \S+$/, "OptionDefinition"],
  [/applyConversion$/, "Conversion"],
  [/applyConversion patterns$/, "ConversionPattern"],
  [/applyPatterns$/, "Pattern"],
  [/\bcreate$/, "OperationParts"],
];

/** `typed` is the script up to the cursor. */
export function completeScript(typed: string, registry: Registry, isExplicit: boolean) {
  const open = openingsIn(typed);
  const mark = open.at(-1)?.mark ?? "";
  const isQuoted = /["'`]/.test(mark);
  const word = (isQuoted ? /[\w.]*$/ : /[\w$]*$/).exec(typed.slice(-200))?.[0] ?? "";
  const from = typed.length - word.length;
  const before = typed.slice(Math.max(0, from - 200), from);
  if (
    mark.startsWith("/") ||
    /\b\d+\.?\w*$/.test(before + word) ||
    (!word && !isExplicit && !/[\w)\]?]\.$/.test(before))
  )
    return;
  const offers = isQuoted ? inQuotes(before, word, open, registry) : inCode(before, open);
  // After a whole name, Enter must start a new line.
  return offers.some(({ label }) => label === word) && !isExplicit ? undefined : { from, offers };
}

function inQuotes(before: string, word: string, open: Opening[], { ops }: Registry): Offer[] {
  if (open.at(-2)?.word === "traits") return offersOf("string", "OpTrait");
  if (open.at(-2)?.word === "hasTrait") return offersOf("string", "Trait");
  const isTemplate = open.at(-1)?.mark === "`";
  const startsOp = isTemplate ? /(^|[`\n]|%[^=\n]*=)\s*$/.test(before) : /["']$/.test(before) && word.includes(".");
  return startsOp ? ops.map(({ name, description }) => ({ label: name, detail: plainText(description) })) : [];
}

function inCode(before: string, open: Opening[]): Offer[] {
  const receiver = /([\w$]*)\s*(?<!\.\.)\.$/.exec(before)?.[1];
  if (receiver !== undefined) {
    const statics = offersOf("static", receiver);
    return statics.length > 0 || /^[A-Z]/.test(receiver) ? statics : offersOf("instance");
  }
  const isKey = open.at(-1)?.mark === "{" && /[{,]\s*$/.test(before.replace(/\/\/.*/g, ""));
  if (isKey && open.at(-1)?.word === "const") return offersOf("static", "passlab");
  const path = open.flatMap(({ word }) => word || []).join(" ");
  const owner = isKey ? KEY_OWNERS.find(([pattern]) => pattern.test(path))?.[1] : undefined;
  return owner ? offersOf("key", owner) : [];
}

/** A name that several classes have is offered once. */
function offersOf(place: OfferedName["place"], owner?: string): Offer[] {
  const offers = new Map<string, Offer>();
  for (const { name, parameters, comment, ...its } of NAMES) {
    if (its.place !== place || (owner !== undefined && its.owner !== owner)) continue;
    const known = offers.get(name);
    const detail = `${parameters === undefined ? "" : `(${parameters}) `}${owner ? "" : its.owner}`;
    if (known) known.detail += `, ${its.owner}`;
    else offers.set(name, { label: name, type: "member", detail, info: plainText(comment) || undefined });
  }
  return [...offers.values()];
}

const TOKEN = /\\.|\/\/|\/\*|\*\/|\$\{|[\w$]+|[^ \t]/gs;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "${": "}", "//": "\n", "/*": "*/" };

/** What is open at the end of the text, outermost first. */
function openingsIn(text: string): Opening[] {
  const open: Opening[] = [];
  let word = "";
  for (const [token] of text.matchAll(TOKEN)) {
    const mark = open.at(-1)?.mark ?? "";
    const isText = /["'`/]/.test(mark);
    if (token === (CLOSERS[mark] ?? mark) || (token === "\n" && /["']/.test(mark))) open.pop();
    else if (isText ? mark === "`" && token === "${" : Object.hasOwn(CLOSERS, token) || /^["'`]$/.test(token)) {
      open.push({ mark: token, word });
    }
    if (!isText && token !== ":" && token !== "\n") word = /^[\w$]+$/.test(token) ? token : "";
  }
  return open;
}
