// The pipeline editor: colours and completion, wrapped in a field that grows.

import { autocompletion, closeBrackets, closeBracketsKeymap, snippet } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Registry } from "passlab/engine";
import { completePipeline } from "../pipeline/completion";
import { pipelineTokens } from "../text/tokens";
import { highlight } from "./code";

export function pipelineEditor(registry: () => Registry): Extension {
  return [
    highlight(pipelineTokens),
    placeholder("builtin.module(func.func(canonicalize, cse)), or paste an mlir-opt command"),
    EditorView.lineWrapping,
    EditorView.editorAttributes.of({ class: "field" }),
    EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["(", "{"], before: ")}," } }]),
    closeBrackets(),
    keymap.of(closeBracketsKeymap),
    autocompletion({
      icons: false,
      override: [
        ({ state, pos, explicit }) => {
          const typed = state.sliceDoc(0, pos);
          const { from, offers } = completePipeline(typed, registry());
          if (from === pos && !explicit && !/[({=]$/.test(typed)) return null;
          const options = offers.map(({ template, ...offer }) => ({ ...offer, apply: template && snippet(template) }));
          return { from, options, validFor: /^[\w.-]*$/ };
        },
      ],
    }),
  ];
}
