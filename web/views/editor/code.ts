// What the editors have in common: colours, and for those of many lines, numbers, search and indentation.

import { indentLess, indentMore, insertNewlineKeepIndent } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { RangeSetBuilder, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { ViewPlugin, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import type { Tokenizer } from "../text/tokens";

/** Decorations that `decorate` works out afresh whenever `isOutdated`. */
export function decorations(
  decorate: (view: EditorView) => DecorationSet,
  isOutdated: (update: ViewUpdate) => boolean,
): Extension {
  return ViewPlugin.define(
    (view) => ({
      marks: decorate(view),
      update(update: ViewUpdate) {
        if (update.docChanged || isOutdated(update)) this.marks = decorate(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

export function highlight(tokenize: Tokenizer): Extension {
  return decorations(
    ({ viewport, state }) => {
      const marks = new RangeSetBuilder<Decoration>();
      for (let start = viewport.from; start <= viewport.to;) {
        const line = state.doc.lineAt(start);
        for (const { kind, from, to } of tokenize(line.text)) {
          marks.add(line.from + from, line.from + to, Decoration.mark({ class: `token-${kind}` }));
        }
        start = line.to + 1;
      }
      return marks.finish();
    },
    (update) => update.viewportChanged,
  );
}

export function codeEditor(tokenize: Tokenizer, hint: string): Extension {
  return [
    highlight(tokenize),
    placeholder(hint),
    lineNumbers(),
    // A no-break space looks like a space and does not parse; U+FFFD stands for bytes that were not UTF-8.
    highlightSpecialChars({ addSpecialChars: /[\u00a0\ufffd]/ }),
    search({ top: true }),
    keymap.of([
      ...searchKeymap,
      { key: "Enter", run: insertNewlineKeepIndent },
      // Tab indents only a selection, so that it still leaves the editor otherwise.
      { key: "Tab", run: onSelection(indentMore), shift: onSelection(indentLess) },
    ]),
  ];
}

function onSelection(command: (view: EditorView) => boolean) {
  return (view: EditorView) => !view.state.selection.main.empty && command(view);
}

/** Tells `listener` of pasted text, just before it goes in. */
export function onPaste(listener: (text: string) => void): Extension {
  return EditorView.domEventHandlers({
    paste(event, view) {
      if (!view.state.readOnly) listener(event.clipboardData?.getData("text/plain") ?? "");
    },
    // A dropped file opens as a document; CodeMirror would insert it at the pointer.
    drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0,
  });
}
