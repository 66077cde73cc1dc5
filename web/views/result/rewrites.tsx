// Steps through the patterns and folds that the selected pass applied.

import type { Rewrite, Run } from "passlab/engine";
import { IconButton } from "../controls/buttons";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plural } from "../text/format";

export function Rewrites({ session, run }: { session: Session; run: Run }) {
  const [step, chosen] = [session.step.value?.key, session.target.value];
  const changed = run.trace.executions.filter((each) => each.step === step && each.outcome === "changed");
  const execution =
    changed.find(({ target }) => chosen?.ids.includes(target)) ??
    (chosen && changed.length > 1 ? undefined : changed[0]);
  const query = useQuery(() => execution && run.rewrites(execution.step, execution.target), [run, execution]);
  const rewrites = query.value ?? [];
  if (!execution || rewrites.length === 0) return null;

  const target = session.timeline.value?.targets.find(({ ids }) => ids.includes(execution.target));
  const number = session.rewrite.value ?? 0;
  const current = rewrites[number - 1];
  const show = (next: number) => {
    // A rewrite belongs to one function, so stepping narrows the view to it.
    if (target) session.selectTarget(target.label);
    session.rewrite.value = next || undefined;
  };
  return (
    <div class="rewrites" role="group" aria-label="Rewrites">
      <IconButton icon="left" label="Previous rewrite" disabled={number === 0} onClick={() => show(number - 1)} />
      <input
        type="range"
        aria-label="Rewrite"
        max={rewrites.length}
        value={number}
        onInput={(event) => show(event.currentTarget.valueAsNumber)}
      />
      <IconButton
        icon="right"
        label="Next rewrite"
        disabled={number === rewrites.length}
        onClick={() => show(number + 1)}
      />
      <span aria-live="polite">
        {current ? (
          <>
            {number} of {rewrites.length}: <RewriteName rewrite={current} />
          </>
        ) : (
          `Step through ${plural(rewrites.length, "rewrite")}${target ? ` in ${target.label}` : ""}`
        )}
      </span>
    </div>
  );
}

function RewriteName({ rewrite: { kind, name } }: { rewrite: Rewrite }) {
  if (kind !== "pattern" && kind !== "fold") return <>{name}</>;
  return (
    <>
      {kind} <code>{name}</code>
    </>
  );
}
