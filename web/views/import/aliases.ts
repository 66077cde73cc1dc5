// A dump of a module names its maps, types and locations by aliases, where a dump of a function spells them out.

import type { Pace } from "../pacer";

const DEFINITION = /^([#!][\w$.-]+) = (.*)\n?/gm;
const STRING_OR_NAME = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[#!][\w$.-]+/g;
const MNEMONIC = /[#!]\w+\.[\w.]+(?=<)/g;
/** Aliases of aliases can double a text at each level. */
const MOST_GROWTH = 20;

/** `dump` without its aliases, or as it is if that would make it far longer. */
export function inlineAliases(dump: string): string {
  const meanings = new Map<string, string>();
  let room = dump.length * MOST_GROWTH;
  const inline = (text: string) =>
    text.replace(STRING_OR_NAME, (name) => {
      const meaning = meanings.get(name);
      room -= meaning?.length ?? 0;
      return meaning !== undefined && room >= 0 ? meaning : name;
    });
  const op = dump.replace(DEFINITION, (_, name: string, meaning: string) => {
    meanings.set(name, inline(meaning.replace(/^loc\((.*)\)$/, "$1")));
    return "";
  });
  const inlined = meanings.size > 0 ? inline(op).trim() : dump;
  return room >= 0 ? inlined : dump;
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
