// The story of the picked op: the input line that it came from, and what each pass did to it.

import type { OpEvent, Run, TextRange } from "passlab/engine";
import { useEffect, useMemo } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { Lines } from "../text/lines";
import { Attempts } from "./attempts";
import { Cause } from "./cause";
import { CodeLine } from "./code-line";
import { StoryPanel } from "./story";

export function Why({ session, run }: { session: Session; run: Run }) {
  const op = session.op.value;
  const { value, error } = useQuery(() => (op === undefined ? undefined : run.history(op)), [run, op]);
  const history = op === undefined ? undefined : value;
  const range = session.isStale.value ? undefined : history?.source;
  const witnesses = history?.cause?.witnesses;
  useEffect(() => {
    const related = witnesses?.flatMap(({ source }) => source ?? []);
    session.revealed.value = range && { origin: "source", range, related, focus: false };
    session.witnesses.value = witnesses;
  }, [range, witnesses]);

  if (error) return <p class="banner error">{error}</p>;
  if (!history || op === undefined) return <p class="hint">Click an op to see what became of it, and why.</p>;
  const isNew = history.events[0]?.kind === "created";
  return (
    <StoryPanel session={session} opName={history.opName}>
      {history.cause && <Cause session={session} run={run} cause={history.cause} />}
      <ol>
        {history.source && <Origin session={session} run={run} range={history.source} isNew={isNew} />}
        {history.events.map((event) => (
          <Event session={session} event={event} />
        ))}
        {history.events.length === 0 && <li>No pass touched it.</li>}
      </ol>
      <Attempts session={session} run={run} op={op} />
    </StoryPanel>
  );
}

function Origin({ session, run, range, isNew }: { session: Session; run: Run; range: TextRange; isNew: boolean }) {
  const lines = useMemo(() => new Lines(run.request.source), [run]);
  const line = lines.lineOf(range.from);
  return (
    <li>
      <b>{isNew ? "stems from" : "written at"}</b>
      <button class="link" onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
        input line {line + 1}
      </button>
      <CodeLine text={lines.at(line).trim()} />
    </li>
  );
}

function Event({ session, event: { kind, step: key, rewrite } }: { session: Session; event: OpEvent }) {
  const step = session.steps.value.find((step) => step.key === key);
  return (
    <li class={kind}>
      <b>{kind} by</b>
      <button class="link" onClick={() => session.select(step)}>
        {step?.name}
      </button>
      {rewrite && <code>{rewrite}</code>}
    </li>
  );
}
