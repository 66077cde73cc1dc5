// The `// passlab:` comments that declare facts about foreign ops, read and rewritten.

export const FACTS = ["pure", "effectless", "constant", "commutative", "terminator"] as const;
export type Fact = (typeof FACTS)[number];

const COMMENT = /^(.*?)\/\/ passlab:(.*)\n?/gm;

function wordsOf(declaration: string): { facts: string[]; names: string[] } {
  const words = declaration.split(/[\s,]+/).filter(Boolean);
  return { facts: words.filter((word) => !word.includes(".")), names: words.filter((word) => word.includes(".")) };
}

/** By the name of an op, or by `dialect.*`. */
export function factsIn(text: string): Map<string, Set<string>> {
  const declared = new Map<string, Set<string>>();
  for (const [, , declaration = ""] of text.matchAll(COMMENT)) {
    const { facts, names } = wordsOf(declaration);
    for (const name of names) declared.set(name, new Set([...(declared.get(name) ?? []), ...facts]));
  }
  return declared;
}

/** Takes `name` out of the comments that have it, and declares what then holds of it in the first's place. */
export function withFact(text: string, name: string, fact: Fact, holds: boolean): string {
  const facts = new Set(factsIn(text).get(name));
  if (holds) facts.add(fact);
  else facts.delete(fact);
  let own = facts.size > 0 ? `// passlab: ${[...facts].join(" ")} ${name}\n` : "";
  const rest = text.replace(COMMENT, (comment, code: string, declaration: string) => {
    const { facts, names } = wordsOf(declaration);
    if (!names.includes(name)) return comment;
    const others = names.filter((other) => other !== name);
    const kept = others.length > 0 ? `${code}// passlab: ${facts.join(" ")} ${others.join(", ")}` : code.trimEnd();
    const lines = (kept && `${kept}\n`) + own;
    own = "";
    return lines;
  });
  // A chunk starts with the end of its marker's line.
  const start = /^(?:[ \t]*\n|\/\/ *(?:RUN|passlab):.*\n)*/.exec(rest)?.[0].length ?? 0;
  return rest.slice(0, start) + own + rest.slice(start);
}
