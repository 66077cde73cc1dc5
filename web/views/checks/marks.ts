// Shows each verdict at the end of its line in the editor.

import { effect } from "@preact/signals";
import { StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";
import type { Checks, Verdict } from "./checks";

const setMarks = StateEffect.define<DecorationSet>();

/** They follow their lines through edits, until the next verdicts come. */
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }): DecorationSet =>
    effects.find((it) => it.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** A passed line tells where it matched once the cursor is in it. */
const cursorLine = EditorView.decorations.compute(["selection", "doc"], ({ doc, selection }) =>
  Decoration.set(Decoration.line({ class: "has-cursor" }).range(doc.lineAt(selection.main.head).from)),
);

export function checkMarks(checks: Checks): Extension {
  const follower = ViewPlugin.define((view) => {
    const show = () => {
      const source = checks.judged.value?.source;
      const { doc } = view.state;
      if (source !== undefined && source.length !== doc.length) return;
      view.dispatch({ effects: setMarks.of(decorationsOf(checks.verdicts.value, doc)) });
    };
    // A view takes no change while it is being built or updated.
    return { destroy: effect(() => void (checks.verdicts.value && queueMicrotask(show))) };
  });
  return [marks, cursorLine, follower];
}

function decorationsOf(verdicts: Verdict[], doc: Text): DecorationSet {
  const line = ({ range, status, detail }: Verdict) =>
    Decoration.line({ attributes: { "data-check": status, title: detail } }).range(doc.lineAt(range.from).from);
  return Decoration.set(verdicts.map(line), true);
}
