// The three editors, bound to a session.

import { useComputed } from "@preact/signals";
import type { Diagnostic } from "passlab/engine";
import type { Session } from "../session";
import { scriptTokens } from "../text/tokens";
import { codeEditor, onPaste } from "./code";
import { Editor } from "./editor";
import { irEditor } from "./ir";
import { pipelineEditor } from "./pipeline";

interface FieldProps {
  session: Session;
  readOnly?: boolean;
}

function useField({ session, readOnly }: FieldProps, origin: Diagnostic["origin"]) {
  const revealed = session.revealed.value;
  return {
    value: useComputed(() => session.workspace.value[origin]).value,
    onChange: readOnly ? undefined : (text: string) => session.edit({ [origin]: text }),
    diagnostics: useComputed(() => session.diagnostics.value.filter((found) => found.origin === origin)).value,
    revealed: revealed?.origin === origin ? revealed : undefined,
  };
}

export function SourceField(props: FieldProps) {
  const { session } = props;
  const paste = onPaste((text) => {
    const command = session.commandIn(text);
    if (command) session.adopt(command);
    return command !== undefined && !text.includes("//") && !text.includes("{-#");
  });
  const extensions = () => [irEditor(() => session.registry.value), paste];
  return <Editor label="Input IR" extensions={extensions} {...useField(props, "source")} />;
}

export function PipelineField(props: FieldProps) {
  const { session } = props;
  const paste = onPaste((text) => {
    const command = session.commandIn(/^\s*-/.test(text) ? `mlir-opt ${text}` : text);
    if (command) session.adopt(command);
    return command !== undefined;
  });
  const extensions = () => [pipelineEditor(() => session.registry.value), paste];
  return <Editor label="Pipeline" extensions={extensions} {...useField(props, "pipeline")} />;
}

export function ScriptField(props: FieldProps) {
  const extensions = () => codeEditor(scriptTokens, "Register a pass here, then name it in the pipeline.");
  return <Editor label="JavaScript passes" extensions={extensions} {...useField(props, "script")} />;
}
