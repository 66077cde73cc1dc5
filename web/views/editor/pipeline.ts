// The pipeline editor: colours and completion, wrapped in a field that grows.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Registry } from "passlab/engine";
import { completePipeline } from "../pipeline/completion";
import { pipelineTokens } from "../text/tokens";
import { highlight } from "./code";
import { completing } from "./completing";

export function pipelineEditor(registry: () => Registry): Extension {
  return [
    highlight(pipelineTokens),
    placeholder("builtin.module(func.func(canonicalize, cse)), or paste an mlir-opt command"),
    EditorView.lineWrapping,
    EditorView.editorAttributes.of({ class: "field" }),
    EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["(", "{"], before: ")}," } }]),
    closeBrackets(),
    keymap.of(closeBracketsKeymap),
    completing(({ state, pos, explicit }) => {
      const typed = state.sliceDoc(0, pos);
      const found = completePipeline(typed, registry());
      return found.from < pos || explicit || /[({=]$/.test(typed) ? found : undefined;
    }),
  ];
}
