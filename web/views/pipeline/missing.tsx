// Says that the run stopped before a pass that passlab lacks, and offers to skip that pass.

import type { MissingPass } from "passlab/engine";
import type { Session } from "../session";
import { turnedOff } from "./edits";

export function MissingPasses({ session, readOnly }: { session: Session; readOnly?: boolean }) {
  const { missing = [] } = session.reading.value ?? {};
  const [first] = missing;
  if (!first || !session.run.value?.trace.root) return null;
  const { pipeline } = session.ran.value;
  const skip = (passes: MissingPass[]) => {
    if (pipeline !== session.workspace.value.pipeline) return;
    session.edit({ pipeline: turnedOff(pipeline, passes) });
    // The button is about to go, so the focus moves to the mark that it made.
    session.revealed.value = { origin: "pipeline", range: first.range, focus: true };
  };
  return (
    <p class="banner missing-pass">
      <span>
        The run stops before <code>{first.name}</code>.
      </span>
      {!readOnly && <button onClick={() => skip([first])}>Skip it</button>}
      {!readOnly && missing.length > 1 && <button onClick={() => skip(missing)}>Skip all {missing.length}</button>}
    </p>
  );
}
