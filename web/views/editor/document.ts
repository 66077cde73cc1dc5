// Between a text and the editor's document, without holding up the page on a long one.

import { Text } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { pacer } from "../../lib/engine/pacer.js";

/** A longer text goes through {@link documentOf}. */
export const LONGEST_TAKEN_AT_ONCE = 5_000_000;
const SLICE_CHARS = 500_000;

/** Rejects once `signal` is aborted. */
export async function documentOf(text: string, signal: AbortSignal): Promise<Text> {
  const pace = pacer(signal);
  let document = Text.empty;
  for (let from = 0; from < text.length;) {
    const to = text.indexOf("\n", from + SLICE_CHARS) + 1 || text.length;
    document = document.append(Text.of(text.slice(from, to).split(/\r\n?|\n/)));
    from = to;
    await pace();
  }
  return document;
}

/** The text after an edit, without joining all its lines anew. `before` may have had other line ends than the editor. */
export function textAfter({ startState, state, changes }: ViewUpdate, before: string): string {
  if (before.length !== startState.doc.length) return state.doc.toString();
  let [text, copied] = ["", 0];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    text += before.slice(copied, from) + inserted.toString();
    copied = to;
  });
  return text + before.slice(copied);
}
