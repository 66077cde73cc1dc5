// Finds the lines of a listing that are a transform script, which seldom changes and hides what it works on.

import type { Lines } from "../text/lines";

const SEQUENCE = /^\s*(transform\.named_sequence |"transform\.named_sequence"\().*\{$/;
const MODULE = /^\s*module\b.*transform\.with_named_sequence.*\{$/;

/** The first and the last line of each run of named sequences, with the module around it if that holds nothing else. */
export function scriptLines(lines: Lines): [first: number, last: number][] {
  const runs: [number, number][] = [];
  const closes = (opening: number, line: number) => {
    const indent = /^\s*/.exec(lines.at(opening))?.[0] ?? "";
    return line < lines.count && lines.at(line).startsWith(`${indent}}`);
  };
  for (let line = 0; line < lines.count; line++) {
    if (!SEQUENCE.test(lines.at(line))) continue;
    const opening = line;
    while (line + 1 < lines.count && !closes(opening, line)) line++;
    const previous = runs.at(-1);
    if (previous?.[1] === opening - 1) previous[1] = line;
    else runs.push([opening, line]);
  }
  return runs.map(([first, last]) =>
    first > 0 && MODULE.test(lines.at(first - 1)) && closes(first - 1, last + 1)
      ? [first - 1, last + 1]
      : [first, last],
  );
}
