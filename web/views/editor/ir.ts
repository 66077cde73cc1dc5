// The IR editor's knowledge of MLIR: op completion and reference, foreign ops, uses, and going to a definition.

import type { CompletionContext } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Registry } from "passlab/engine";
import { foreignOps } from "../text/foreign";
import { plainText } from "../text/format";
import { occurrencesAt } from "../text/names";
import { irTokens } from "../text/tokens";
import { codeEditor, decorations } from "./code";
import { completing, type Offering } from "./completing";
import { opHover } from "./op-hover";

/** Uses are looked for at every move of the cursor, so only this many lines either way. */
const USES_REACH = 1000;
const RESULT_NUMBER_CHARS = 8;
const SHORT_NAME = /^(module|return|call)$/;
const OP_POSITION = /^\s*(?:%[^=]*=\s*)?"?$/;

export function irEditor(registry: () => Registry): Extension {
  return [
    codeEditor(irTokens, "Paste MLIR, a crash reproducer or an IR dump log, or drop a file."),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
    completing((context) => completeOp(context, registry())),
    opHover(registry),
    decorations(markUses, (update) => update.selectionSet || update.focusChanged),
    decorations(
      (view) => markForeignOps(view, registry()),
      () => true,
    ),
    redrawnWith(registry),
    keymap.of([{ key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && goToDefinition(view, offset);
      },
    }),
  ];
}

function completeOp(context: CompletionContext, { ops }: Registry): ReturnType<Offering> {
  const word = context.matchBefore(/[\w.]*/);
  if (!word || (word.text.length < 2 && !context.explicit)) return undefined;
  const line = context.state.doc.lineAt(word.from);
  if (!OP_POSITION.test(line.text.slice(0, word.from - line.from))) return undefined;
  // After a whole name, Enter must start a new line.
  if (SHORT_NAME.test(word.text) || ops.some(({ name }) => name === word.text)) return undefined;
  return {
    from: word.from,
    offers: ops.map(({ name, description }) => ({ label: name, detail: plainText(description) })),
  };
}

function markUses({ state, hasFocus }: EditorView) {
  const found = hasFocus ? occurrencesAt(state.doc, state.selection.main.head, USES_REACH) : undefined;
  const mark = Decoration.mark({ class: "use" });
  return Decoration.set(found?.all.map(({ from, to }) => mark.range(from, to)) ?? []);
}

/** Tells where the value that the user puts the cursor on is defined, and which of the results there it is. */
export function onValueAtCursor(tell: (value: { from: number; index: number }) => void): Extension {
  return EditorView.updateListener.of(({ state, selectionSet, docChanged }) => {
    const { head } = state.selection.main;
    const found = selectionSet && !docChanged ? occurrencesAt(state.doc, head, USES_REACH) : undefined;
    const name = found?.all.find(({ from, to }) => from <= head && head <= to);
    if (!name || !found?.definition) return;
    const index = /^%[\w$.-]+#(\d+)/.exec(state.sliceDoc(name.from, name.to + RESULT_NUMBER_CHARS))?.[1];
    tell({ from: found.definition.from, index: Number(index ?? 0) });
  });
}

/** Updates the view whenever a signal that `read` reads has changed. */
function redrawnWith(read: () => unknown): Extension {
  return ViewPlugin.define((view) => ({
    destroy: effect(() => {
      read();
      queueMicrotask(() => view.dispatch({}));
    }),
  }));
}

function markForeignOps({ state, viewport }: EditorView, registry: Registry) {
  const start = state.doc.lineAt(viewport.from).from;
  const marks = [...foreignOps(state.sliceDoc(start, viewport.to), registry)].map(({ from, to, dialect }) => {
    const title = `passlab lacks the dialect '${dialect}', and keeps this op as it is written`;
    return Decoration.mark({ class: "foreign", attributes: { title } }).range(start + from, start + to);
  });
  return Decoration.set(marks);
}

function goToDefinition(view: EditorView, offset: number): boolean {
  const definition = occurrencesAt(view.state.doc, offset)?.definition;
  if (!definition) return false;
  view.dispatch({ selection: { anchor: definition.from }, scrollIntoView: true });
  view.focus();
  return true;
}
