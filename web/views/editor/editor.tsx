// CodeMirror as a component: a text, its diagnostics, and a place to reveal.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, Transaction, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, tooltips, type ViewUpdate } from "@codemirror/view";
import type { Diagnostic, TextRange } from "passlab/engine";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Reveal } from "../session";
import { styleSheet } from "../style/sheet";
import tokenStyles from "../style/tokens.css?inline";
import { keepCursorInView } from "./cursor";
import { documentOf, LONGEST_TAKEN_AT_ONCE, textAfter } from "./document";
import editorStyles from "./editor.css?inline";

interface EditorProps {
  label: string;
  value: string;
  /** Without it the text is read-only. */
  onChange?: (value: string) => void;
  /** Called once. */
  extensions: () => Extension;
  diagnostics?: Diagnostic[];
  revealed?: Reveal;
}

export function Editor(props: EditorProps) {
  // CodeMirror is told once whether it is read-only.
  return <MountedEditor key={props.onChange ? "open" : "locked"} {...props} />;
}

function MountedEditor(props: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  latest.current = props;
  /** The editor's text, kept so that comparing it with `value` costs nothing. */
  const text = useRef(props.value.length > LONGEST_TAKEN_AT_ONCE ? "" : props.value);
  /** While a long `value` is on its way into the editor, the old text there must not be edited. */
  const isFilling = useRef(false);

  useLayoutEffect(() => {
    if (!host.current) return;
    const frozen = EditorState.changeFilter.of(() => !isFilling.current);
    const extensions = () => [props.extensions(), frozen];
    const editor = mount(host.current, { ...props, value: text.current, extensions }, (update) => {
      text.current = textAfter(update, text.current);
      latest.current.onChange?.(text.current);
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    if (props.value === text.current) return;
    const show = (insert: string | Text) => {
      text.current = props.value;
      isFilling.current = false;
      if (view.current) replaceAll(view.current, insert);
    };
    if (props.value.length <= LONGEST_TAKEN_AT_ONCE) return show(props.value);
    const overtaken = new AbortController();
    isFilling.current = true;
    documentOf(props.value, overtaken.signal).then(
      (document) => {
        show(document);
        if (view.current) markDiagnostics(view.current, latest.current.diagnostics ?? []);
      },
      () => {},
    );
    return () => {
      overtaken.abort();
      isFilling.current = false;
    };
  }, [props.value]);

  useEffect(() => view.current && markDiagnostics(view.current, props.diagnostics ?? []), [props.diagnostics]);
  useEffect(() => view.current && reveal(view.current, props.revealed), [props.revealed]);

  return <div class="editor" ref={host} />;
}

/** In a shadow root CodeMirror adopts its styles, where it would otherwise need an inline `<style>`. */
function mount(host: HTMLElement, props: EditorProps, onChange: (update: ViewUpdate) => void): EditorView {
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: props.value,
    extensions: [
      props.extensions(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      tooltips({ position: "fixed" }),
      revealedLine,
      keepCursorInView,
      EditorState.readOnly.of(!props.onChange),
      EditorView.contentAttributes.of({ "aria-label": props.label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const isGiven = update.transactions.some((change) => change.annotation(Transaction.remote));
        if (update.docChanged && !isGiven) onChange(update);
      }),
    ],
  });
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet(tokenStyles), styleSheet(editorStyles)];
  return view;
}

function replaceAll(view: EditorView, insert: string | Text): void {
  const { length } = view.state.doc;
  // An editor that starts with a long text is empty at first, and undoing must not lead back to that.
  const isUndoable = length > 0 || typeof insert === "string";
  const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(isUndoable)];
  view.dispatch({ changes: { from: 0, to: length, insert }, annotations });
  view.scrollDOM.scrollTo(0, 0);
}

/** The text may have shrunk since the run that gave `range`. */
function clamp({ from, to }: TextRange, view: EditorView): TextRange {
  const { length } = view.state.doc;
  return { from: Math.min(from, length), to: Math.min(to, length) };
}

function markDiagnostics(view: EditorView, diagnostics: Diagnostic[]): void {
  const marks = diagnostics
    .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes.filter(({ origin }) => origin === diagnostic.origin)])
    .flatMap(({ severity, message, range }) => {
      const level = severity === "error" || severity === "warning" ? severity : ("info" as const);
      return range ? [{ ...clamp(range, view), severity: level, message }] : [];
    });
  view.dispatch(setDiagnostics(view.state, marks));
}

const setRevealedLine = StateEffect.define<number[]>();

const revealedLine = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, docChanged }) {
    const effect = effects.find((effect) => effect.is(setRevealedLine));
    if (!effect) return docChanged ? Decoration.none : lines;
    const starts: number[] = effect.value;
    const lit = [...new Set(starts)].map((start) => Decoration.line({ class: "revealed" }).range(start));
    return Decoration.set(lit, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function reveal(view: EditorView, revealed: Reveal | undefined): void {
  if (!revealed) return view.dispatch({ effects: setRevealedLine.of([]) });
  const { from } = clamp(revealed.range, view);
  const ranges = [revealed.range, ...(revealed.related ?? [])];
  const starts = ranges.map((range) => view.state.doc.lineAt(clamp(range, view).from).from);
  view.dispatch({ effects: setRevealedLine.of(starts) });
  if (revealed.focus) {
    view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    view.focus();
    return;
  }
  // The user is reading elsewhere, so only the editor scrolls, never the page around it.
  const { top, bottom } = view.lineBlockAt(from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 2;
}
