// The editors, bound to a session.

import { useComputed } from "@preact/signals";
import type { Diagnostic } from "passlab/engine";
import { useRef, useState } from "preact/hooks";
import { checkMarks } from "../checks/marks";
import { CheckSummary } from "../checks/summary";
import type { CommandField } from "../import/command";
import { isLog } from "../log/dumps";
import type { Session } from "../session";
import { onPaste } from "./code";
import { Editor } from "./editor";
import { FragmentOffer } from "./fragment";
import { irEditor, onValueAtCursor } from "./ir";
import { pipelineEditor } from "./pipeline";
import { scriptEditor } from "./script";

/** The editor takes a text in one go, which for a longer one would freeze the page. */
const LONGEST_SHOWN_LOG = 2_000_000;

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

function takingCommands(session: Session, field: CommandField) {
  return onPaste((text) => {
    const before = session.workspace.value;
    queueMicrotask(() => void session.commands.takePasted(field, text, before));
  });
}

export function SourceField(props: FieldProps) {
  const { session } = props;
  const extensions = () => [
    irEditor(() => session.registry.value),
    takingCommands(session, "source"),
    checkMarks(session.checks),
    onValueAtCursor((value) => session.hasScript.value && (session.handle.value = value)),
  ];
  const field = useField(props, "source");
  const typed = useRef("");
  const [wanted, setWanted] = useState(-1);
  const { value, onChange } = field;
  const opening = session.openings.value;
  if (value.length > LONGEST_SHOWN_LOG && value !== typed.current && wanted !== opening && isLog(value)) {
    return (
      <p class="empty download">
        This log has {Math.round(value.length / 1e6)} MB, so its text is not shown.
        <button onClick={() => setWanted(opening)}>Show it anyway</button>
      </p>
    );
  }
  return (
    <>
      <Editor
        label="Input IR"
        extensions={extensions}
        {...field}
        onChange={onChange && ((text) => onChange((typed.current = text)))}
      />
      <CheckSummary {...props} />
      {!props.readOnly && <FragmentOffer session={session} />}
    </>
  );
}

export function PipelineField(props: FieldProps) {
  const { session } = props;
  const extensions = () => [pipelineEditor(() => session.registry.value), takingCommands(session, "pipeline")];
  return <Editor label="Pipeline" extensions={extensions} {...useField(props, "pipeline")} />;
}

/** The pipeline that the session's own is compared with. */
export function RivalField({ session, diagnostics }: { session: Session; diagnostics?: Diagnostic[] }) {
  return (
    <Editor
      label="Pipeline B"
      value={session.workspace.value.rival}
      onChange={(rival) => session.edit({ rival })}
      extensions={() => [pipelineEditor(() => session.registry.value), takingCommands(session, "rival")]}
      diagnostics={diagnostics}
    />
  );
}

export function ScriptField(props: FieldProps) {
  const extensions = () => scriptEditor(() => props.session.registry.value);
  return <Editor label="JavaScript passes" extensions={extensions} {...useField(props, "script")} />;
}
