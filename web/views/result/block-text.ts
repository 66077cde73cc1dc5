// Cuts a printed function into its blocks, with lines short enough for the boxes of a graph.

const MOST_LINES = 12;
const MOST_COLUMNS = 46;

/** Each block's label and ops. The printer puts labels in the first column, and the ops below them in the third. */
export function blockTexts(func: string, entryLabel: string): string[][] {
  const blocks: string[][] = [];
  for (const [line] of func.matchAll(/^(?:\^| {2}[\w%"]).*/gm)) {
    if (line.startsWith("^")) blocks.push([line.replace(/:\s*(\/\/.*)?$/, "")]);
    else if (blocks.length === 0) blocks.push([entryLabel, line]);
    else blocks.at(-1)?.push(line);
  }
  return blocks.map((lines) => abridge(lines).map(shorten));
}

function abridge(lines: string[]): string[] {
  if (lines.length <= MOST_LINES) return lines;
  return [...lines.slice(0, MOST_LINES - 2), `… ${lines.length - MOST_LINES + 1} more`, ...lines.slice(-1)];
}

/** An op's types go first, then whatever is still too wide. */
function shorten(line: string): string {
  const bare = line
    .trim()
    .replace(/ : [^()]*(?=\))/g, "")
    .replace(/ : .*| \{$/, "");
  return bare.length > MOST_COLUMNS ? `${bare.slice(0, MOST_COLUMNS - 1)}…` : bare;
}
