// One line of IR in colour, with the words that differ from another line marked.

import { diffArrays } from "diff";
import type { ComponentChild } from "preact";
import type { Span } from "../text/names";
import { irTokens, type Tokenizer } from "../text/tokens";

/** The browser lays out a line whole, so one with a huge constant is cut. Copying gets all of it. */
export const SHOWN_COLUMNS = 4000;
const MAX_WORD_EDITS = 40;
const WORD = /[\w%^#@!$.-]+|./g;

export function CodeLine({
  text,
  other,
  tokenizer = irTokens,
}: {
  text: string;
  other?: string;
  tokenizer?: Tokenizer;
}) {
  const line = text.length > SHOWN_COLUMNS ? `${text.slice(0, SHOWN_COLUMNS)}…` : text;
  const tokens = tokenizer(line);
  const edits = other === undefined ? [] : editedSpans(line, other.slice(0, SHOWN_COLUMNS));
  const cuts = [...new Set([0, line.length, ...[...tokens, ...edits].flatMap(({ from, to }) => [from, to])])];
  cuts.sort((a, b) => a - b);

  const pieces = cuts.slice(0, -1).map((start, index): ComponentChild => {
    const covers = ({ from, to }: Span) => from <= start && start < to;
    const kind = tokens.find(covers)?.kind;
    const piece = line.slice(start, cuts[index + 1]);
    const coloured = kind ? <span class={`token-${kind}`}>{piece}</span> : piece;
    return edits.some(covers) ? <mark>{coloured}</mark> : coloured;
  });
  return <code>{pieces}</code>;
}

function editedSpans(line: string, other: string): Span[] {
  const words = (text: string): string[] => text.trimStart().match(WORD) ?? [];
  const spans: Span[] = [];
  let from = line.length - line.trimStart().length;
  for (const change of diffArrays(words(other), words(line), { maxEditLength: MAX_WORD_EDITS }) ?? []) {
    if (change.removed) continue;
    const to = from + change.value.join("").length;
    if (change.added) spans.push({ from, to });
    from = to;
  }
  return spans;
}
