// How every editor completes: an offer replaces the whole word, and Enter takes only what was begun or chosen.

import {
  autocompletion,
  currentCompletions,
  insertCompletionText,
  pickedCompletion,
  setSelectedCompletion,
  snippet,
  type Completion,
  type CompletionContext,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export interface Offer {
  label: string;
  detail?: string;
  info?: string;
  /** A name in JavaScript, which a dot ends. */
  type?: "member";
  /** What to insert, with `${}` where the cursor goes. */
  template?: string;
}

/** The offers replace the word that starts at `from`. */
export type Offering = (context: CompletionContext) => { from: number; offers: Offer[] } | undefined;

type Found = ReturnType<Offering>;

const LONGEST_WORD = 200;

/** An offering may have to fetch what it knows. */
export function completing(offering: (context: CompletionContext) => Found | Promise<Found>): Extension {
  const resultOf = (found: Found) => (found ? { from: found.from, options: found.offers.map(completionOf) } : null);
  const source = (context: CompletionContext) => {
    const found = offering(context);
    return found instanceof Promise ? found.then(resultOf) : resultOf(found);
  };
  return [autocompletion({ icons: false, selectOnOpen: false, override: [source] }), selectIfBegun];
}

function completionOf({ template, ...offer }: Offer): Completion {
  const apply = (view: EditorView, completion: Completion, from: number, cursor: number) => {
    const ahead = view.state.sliceDoc(cursor, cursor + LONGEST_WORD);
    const [, rest = "", bracket] = (offer.type ? /^([\w$]*)([(:])?/ : /^([\w.-]*)([({=])?/).exec(ahead) ?? [];
    const to = cursor + rest.length;
    // A word that has its brackets or its value keeps them.
    if (template && !bracket) return snippet(template)(view, completion, from, to);
    const insertion = insertCompletionText(view.state, offer.label, from, to);
    view.dispatch({ ...insertion, annotations: pickedCompletion.of(completion) });
  };
  return { ...offer, apply };
}

function wordBeforeCursor(state: EditorState): string {
  const { head } = state.selection.main;
  return /[\w.-]*$/.exec(state.sliceDoc(Math.max(0, head - LONGEST_WORD), head))?.[0] ?? "";
}

/** Loose matches are listed too, but none is selected until an arrow key does it. */
const selectIfBegun = EditorView.updateListener.of(({ view, state, startState }) => {
  const offers = currentCompletions(state);
  if (offers.length === 0 || offers === currentCompletions(startState)) return;
  const word = wordBeforeCursor(state);
  const member = word.slice(word.lastIndexOf(".") + 1);
  const isBegun = ({ label, type }: Completion) =>
    type === "member" ? member !== "" && label.startsWith(member) : label.startsWith(word);
  view.dispatch({ effects: setSelectedCompletion(offers.findIndex(isBegun)) });
});
