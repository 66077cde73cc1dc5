// The handles of a transform script at the selected step. The chosen one lights its payload.

import type { Run, ScriptHandle, TextRange } from "passlab/engine";
import { useEffect, useMemo } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plural } from "../text/format";
import { Lines } from "../text/lines";
import type { StepItem } from "../timeline";

const SHOWN_PARAMETERS = 8;

interface Named extends ScriptHandle {
  name: string;
  /** Its place among the results that share its definition. */
  index: number;
}

/** The selected step if it is an op of a script; or else the op that ran it, or the last that was done by then. */
function scriptStepAt(steps: StepItem[], selected: StepItem | undefined): StepItem | undefined {
  if (!selected || selected.source) return selected;
  let end = steps.indexOf(selected) + 1;
  while ((steps[end]?.depth ?? 0) > selected.depth) end++;
  const earlier = steps.slice(0, end).filter((step) => step.source);
  const outermost = earlier.reduce((least, step) => Math.min(least, step.depth), Infinity);
  return earlier.filter((step) => step.depth <= Math.max(outermost, selected.depth - 1)).at(-1);
}

function named(handles: ScriptHandle[], source: string): Named[] {
  return handles.map((handle) => {
    const group = handles.filter((other) => other.source.from === handle.source.from);
    const index = group.indexOf(handle);
    const name = source.slice(handle.source.from, handle.source.to) + (group.length > 1 ? `#${index}` : "");
    return { ...handle, name, index };
  });
}

export function Handles({ session, run }: { session: Session; run: Run }) {
  const step = scriptStepAt(session.steps.value, session.step.value);
  const query = useQuery(
    () => step && run.handles(Number(step.key)).then((found) => named(found, run.request.source)),
    [run, step?.key],
  );
  const handles = step ? (query.value ?? []) : [];
  const wanted = session.handle.value;
  const chosen = handles.find(({ source, index }) => source.from === wanted?.from && index === wanted.index);
  useEffect(() => {
    session.payload.value = chosen && { name: chosen.name, ops: new Set(chosen.ops) };
    return () => void (session.payload.value = undefined);
  }, [chosen]);

  const own = session.isStale.value ? undefined : session.step.value?.source;
  useEffect(() => {
    if (!own) return;
    session.revealed.value = { origin: "source", range: own, focus: false };
    return () => void (session.revealed.value = undefined);
  }, [own?.from]);

  if (handles.length === 0) return null;
  return (
    <div class="handles" role="group" aria-label="Handles">
      <div class="chips">
        {handles.map((handle) => (
          <button
            class={handle.consumer ? "consumed" : undefined}
            aria-pressed={handle === chosen}
            title={handle.consumer ? `Consumed by ${handle.consumer.opName}` : contents(handle)}
            onClick={() =>
              (session.handle.value = handle === chosen ? undefined : { from: handle.source.from, index: handle.index })
            }
          >
            {handle.name}
          </button>
        ))}
      </div>
      <p aria-live="polite">
        {chosen ? <Account session={session} run={run} handle={chosen} /> : "Pick a handle to light its payload."}
      </p>
    </div>
  );
}

function contents({ ops, parameters }: ScriptHandle): string {
  if (parameters.length === 0) return ops.length === 0 ? "nothing" : plural(ops.length, "op");
  const rest = parameters.length - SHOWN_PARAMETERS;
  return parameters.slice(0, SHOWN_PARAMETERS).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function Account({ session, run, handle }: { session: Session; run: Run; handle: Named }) {
  const lines = useMemo(() => new Lines(run.request.source), [run]);
  const { name, consumer } = handle;
  if (!consumer) {
    return (
      <>
        <code>{name}</code> stands for {contents(handle)}.
      </>
    );
  }
  return (
    <>
      <code>{name}</code> was consumed by{" "}
      <button class="link" onClick={() => session.select(latestStepOf(session, consumer.source))}>
        {consumer.opName}
      </button>{" "}
      on line {lines.lineOf(consumer.source.from) + 1}.
    </>
  );
}

/** An op in a loop has a step for each turn. */
function latestStepOf(session: Session, source: TextRange): StepItem | undefined {
  const steps = session.steps.value;
  const own = steps.filter((step) => step.source?.from === source.from);
  const now = steps.findIndex((step) => step === session.step.value);
  return own.filter((step) => steps.indexOf(step) <= now).at(-1) ?? own[0];
}
