// Below a lit test: how its checks fare, with those that fail.

import type { CheckStatus, TextRange } from "passlab/engine";
import { useEffect, useMemo } from "preact/hooks";
import type { Session } from "../session";
import { formatCount } from "../text/format";
import { Lines } from "../text/lines";
import { canUpdate } from "./update";

const MOST_LISTED = 20;
const LABELS: Record<CheckStatus, string> = {
  passed: "passed",
  failed: "failed",
  notReached: "not reached",
  unjudged: "not judged",
};

export function CheckSummary({ session, readOnly }: { session: Session; readOnly?: boolean }) {
  const { checks } = session;
  useEffect(() => checks.follow(), [checks]);
  const judged = checks.judged.value;
  const lines = useMemo(() => new Lines(judged?.source ?? ""), [judged]);
  if (!judged) return null;

  const verdicts = checks.verdicts.value;
  const counts = Object.entries(LABELS).map(([status, label]) => {
    const count = verdicts.filter((verdict) => verdict.status === status).length;
    return count > 0 && <span class={status}>{`${formatCount(count)} ${label}`}</span>;
  });
  const item = (range: TextRange, text: string) => (
    <li>
      <button class="link" onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
        line {lines.lineOf(range.from) + 1}
      </button>
      <span>{text}</span>
    </li>
  );
  const atLine = (line: number) => ({ from: lines.start(line - 1), to: lines.start(line - 1) });
  const items = [
    ...judged.judgements.flatMap(({ line, message }) => (message ? item(atLine(line), `RUN: ${message}`) : [])),
    ...verdicts.flatMap(({ range, status, detail }) => (status === "failed" ? item(range, detail) : [])),
  ];
  return (
    <div class="checks" role="group" aria-label="Checks">
      <p aria-live="polite">
        <b>Checks</b>
        {counts}
        {checks.fault.value && <span class="failed">{checks.fault.value}</span>}
        {!readOnly && judged.judgements.some(canUpdate) && (
          <button onClick={() => void checks.update()}>Update the checks</button>
        )}
      </p>
      {items.length > 0 && <ul>{items.slice(0, MOST_LISTED)}</ul>}
    </div>
  );
}
