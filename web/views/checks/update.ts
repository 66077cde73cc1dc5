// Replaces a test's failing directives by ones that match its output, and leaves the rest of its text alone.

import type { Judgement, TextRange } from "passlab/engine";
import { DEFAULT_MARKER } from "../export/command";
import { checksOf } from "../export/filecheck";

interface Edit extends TextRange {
  text: string;
}

const MARKER_LINE = new RegExp(`^${DEFAULT_MARKER}$`, "m");
const LIT_LINES = /^(?:\s*\/\/\s*(?:RUN|DEFINE|REDEFINE|REQUIRES|UNSUPPORTED|XFAIL):.*)*\n*/;

/** Whether its tool gave a whole output, which the directives do not match. */
export function canUpdate(judgement: Judgement | undefined): boolean {
  return judgement?.status === "failed" && judgement.isOutputWhole && judgement.prefixes.length > 0;
}

export function withUpdatedChecks(source: string, judgements: Judgement[]): string {
  const done = new Set<string>();
  const edits = judgements.filter(canUpdate).flatMap((judgement) => {
    const prefix = judgement.prefixes.at(-1) ?? "";
    if (done.has(prefix)) return [];
    done.add(prefix);
    return editsFor(source, judgement, prefix);
  });
  let updated = "";
  let copied = 0;
  for (const { from, to, text } of edits.sort((a, b) => a.from - b.from || a.to - b.to)) {
    updated += source.slice(copied, Math.max(copied, from)) + text;
    copied = Math.max(copied, to);
  }
  return updated + source.slice(copied);
}

/** Each chunk gets the checks of its own output, where its first directive was, or else at its start. */
function editsFor(source: string, { marks, output }: Judgement, prefix: string): Edit[] {
  const directives = marks.filter(
    ({ range }) => !source.startsWith("expected-", range.from) && isComment(source, range),
  );
  const removals = directives.map(({ range }) => removalOf(source, range));
  const outputs = output.split(MARKER_LINE);
  const markers = [...source.matchAll(new RegExp(`${DEFAULT_MARKER}.*\\n?`, "g"))];
  const starts = [0, ...markers.map((marker) => marker.index + marker[0].length)];
  // A directive that quoted the marker would cut the file there.
  const pieces = outputs.length === starts.length ? outputs : [outputs.join("")];
  let next = 0;
  const insertions = pieces.map((piece, index): Edit => {
    const start = starts[index] ?? 0;
    const end = index + 1 < pieces.length ? (starts[index + 1] ?? 0) : source.length;
    while ((removals[next]?.from ?? Infinity) < start) next++;
    const first = removals[next]?.from ?? end;
    const top = start + (LIT_LINES.exec(source.slice(start, end))?.[0].length ?? 0);
    const at = first < end ? source.lastIndexOf("\n", first - 1) + 1 : top;
    const lineBreak = at > 0 && source[at - 1] !== "\n" ? "\n" : "";
    return {
      from: at,
      to: at,
      text:
        lineBreak +
        checksOf(piece, prefix)
          .map((line) => `${line}\n`)
          .join(""),
    };
  });
  return [...removals, ...insertions];
}

const lineUpTo = (source: string, offset: number) => source.slice(source.lastIndexOf("\n", offset) + 1, offset);
const isComment = (source: string, { from }: TextRange) => lineUpTo(source, from).includes("//");

/** Its whole line, or only its comment if IR comes before that. */
function removalOf(source: string, { from, to }: TextRange): Edit {
  const before = lineUpTo(source, from);
  const code = before.slice(0, before.lastIndexOf("//")).trimEnd();
  const start = from - before.length;
  if (/[^\s/]/.test(code)) return { from: start + code.length, to, text: "" };
  return { from: start, to: source.indexOf("\n", to) + 1 || source.length, text: "" };
}
