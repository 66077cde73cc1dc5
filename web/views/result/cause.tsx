// Why a pass had to make the picked op: for a copy, the definition, the write and the later read.

import type { OpCause, Run } from "passlab/engine";
import { useMemo } from "preact/hooks";
import type { Session } from "../session";
import { Lines } from "../text/lines";

export function Cause({ session, run, cause }: { session: Session; run: Run; cause: OpCause }) {
  const lines = useMemo(() => new Lines(run.request.source), [run]);
  return (
    <div class="cause">
      <p>{cause.summary}</p>
      <ol>
        {cause.witnesses.map(({ role, opName, text, source: range }) => (
          <li>
            <b>{role}</b>
            {range && (
              <button class="link" onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
                input line {lines.lineOf(range.from) + 1}
              </button>
            )}
            <span>
              <code>{opName}</code> {text}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}
