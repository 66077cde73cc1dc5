// Answers "why did this not fold?": the rules that each pass tried on the picked op, and what stopped each.

import type { Attempt, OpId, Run } from "passlab/engine";
import { useState } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plural } from "../text/format";

interface AttemptsProps {
  session: Session;
  run: Run;
  op: OpId;
}

/** The answer needs the full module, so it is asked for only once it is unfolded. */
export function Attempts(props: AttemptsProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="attempts" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Why did this not fold?</summary>
      {isOpen && <Answer {...props} />}
    </details>
  );
}

function Answer({ session, run, op }: AttemptsProps) {
  const print = session.print.value;
  const { value, error } = useQuery(async () => ({ op, all: await run.attempts(op, print) }), [run, op, print]);
  if (error) return <p>{error}</p>;
  if (value?.op !== op) return <p>Asking…</p>;
  if (value.all.length === 0) return <p>No pass tried a fold or a pattern on it.</p>;

  // The selected step's if it has any, and otherwise the last word on the op.
  const keys = [...new Set(value.all.map(({ step }) => step))];
  const key = keys.find((key) => key === session.step.value?.key) ?? keys.at(-1);
  const tried = value.all.filter(({ step }) => step === key);
  const stepOf = (key: number | undefined) => session.steps.value.find((step) => step.key === key);
  return (
    <>
      <p>
        {stepOf(key)?.name} tried {plural(tried.length, "rule")} on it.
        {keys.length > 1 && " See also"}
        {keys.map(
          (other) =>
            other !== key && (
              <button class="link" onClick={() => session.select(stepOf(other))}>
                {stepOf(other)?.name}
              </button>
            ),
        )}
      </p>
      <ul>
        {tried.map((attempt) => (
          <Rule attempt={attempt} />
        ))}
      </ul>
    </>
  );
}

function Rule({ attempt: { kind, name, applied, reason } }: { attempt: Attempt }) {
  return (
    <li>
      <b>{kind}</b>
      <code>{name}</code>
      {applied ? <strong>applied</strong> : reason ? <span>{reason}</span> : <small>does not match</small>}
    </li>
  );
}
