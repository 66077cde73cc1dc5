// A dump of a module names its maps, types and locations by aliases, where a dump of a function spells them out.

import type { Pace } from "../../lib/engine/pacer.js";

const DEFINITION = /^([#!][\w$.-]+) = (.*)\n?/gm;
const STRING_OR_NAME = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[#!][\w$.-]+/g;
const MNEMONIC = /[#!]\w+\.[\w.]+(?=<)/g;
/** Aliases of aliases can double a text at each level. */
const MOST_GROWTH = 20;

/** The aliases that a dump defines. */
export class Aliases {
  /** The dump without their definitions. */
  readonly op: string;
  private readonly meanings = new Map<string, string>();
  private room: number;

  constructor(dump: string) {
    this.room = dump.length * MOST_GROWTH;
    const define = (_: string, name: string, meaning: string) => {
      this.meanings.set(name, this.inline(meaning.replace(/^loc\((.*)\)$/, "$1")));
      return "";
    };
    // They stand ahead of the op, or for locations after it.
    const hasAny = /^[#!]/.test(dump) || dump.startsWith("#", dump.lastIndexOf("\n") + 1);
    this.op = hasAny ? dump.replace(DEFINITION, define) : dump;
  }

  /** Whether the texts have grown so much that aliases stay as they are. */
  get isSpent(): boolean {
    return this.room < 0;
  }

  inline(text: string): string {
    if (this.meanings.size === 0) return text;
    return text.replace(STRING_OR_NAME, (name) => {
      const meaning = this.meanings.get(name);
      this.room -= meaning?.length ?? 0;
      return meaning !== undefined && !this.isSpent ? meaning : name;
    });
  }
}

/** `dump` without its aliases, or as it is if that would make it far longer. */
export function inlineAliases(dump: string): string {
  const aliases = new Aliases(dump);
  const inlined = aliases.inline(aliases.op).trim();
  return aliases.isSpent ? dump : inlined;
}

/**
 * `text`, with the spelling of `model` for each line that is the same there. Where an op's syntax fixes the kind of an
 * attribute, `#hal.layout<…>` is printed as `<…>`, which an alias for it does not tell.
 */
export async function spelledAs(text: string, model: string, pace: Pace): Promise<string> {
  if (text === model || (text.search(MNEMONIC) < 0 && model.search(MNEMONIC) < 0)) return text;
  const bare = (line: string) => line.replace(MNEMONIC, "");
  const mnemonics = (line: string) => line.match(MNEMONIC)?.length ?? 0;
  const spellings = new Map<string, string>();
  for (const line of model.split("\n")) {
    if (line.includes("<")) spellings.set(bare(line), line);
    await pace();
  }
  const lines = text.split("\n");
  let hasChanged = false;
  for (const [index, line] of lines.entries()) {
    const other = line.includes("<") ? spellings.get(bare(line)) : undefined;
    if (other !== undefined && mnemonics(other) !== mnemonics(line)) {
      lines[index] = other;
      hasChanged = true;
    }
    await pace();
  }
  return hasChanged ? lines.join("\n") : text;
}
