// A dump of a module names its maps, types and locations by aliases, where a dump of a function spells them out.

const DEFINITION = /^([#!][\w$.-]+) = (.*)\n?/gm;
const STRING_OR_NAME = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[#!][\w$.-]+/g;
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
