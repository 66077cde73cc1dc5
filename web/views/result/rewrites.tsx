// Steps through the patterns and folds that the selected pass applied.

import type { Rewrite, Run } from "passlab/engine";
import { IconButton } from "../controls/buttons";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plural } from "../text/format";
import { rewrittenTargets } from "../timeline";

export function Rewrites({ session, run }: { session: Session; run: Run }) {
  const step = session.step.value;
  const chosen = session.target.value;
  const key = step?.kind === "pass" && step.outcome === "changed" ? Number(step.key) : undefined;
  const targets = key === undefined ? [] : rewrittenTargets(run, key, chosen);
  const query = useQuery(
    () => (key === undefined ? undefined : firstRewrites(run, key, targets)),
    [run, key, targets.join()],
  );
  const found = query.value;
  if (!found || found.step !== key || !targets.includes(found.target)) return null;

  const { rewrites } = found;
  const target = session.timeline.value?.targets.find(({ ids }) => ids.includes(found.target));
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

async function firstRewrites(run: Run, step: number, targets: number[]) {
  for (const target of targets) {
    const rewrites = await run.rewrites(step, target);
    if (rewrites.length > 0) return { step, target, rewrites };
  }
  return undefined;
}

function RewriteName({ rewrite: { kind, name } }: { rewrite: Rewrite }) {
  if (kind !== "pattern" && kind !== "fold") return <>{name}</>;
  return (
    <>
      {kind} <code>{name}</code>
    </>
  );
}
