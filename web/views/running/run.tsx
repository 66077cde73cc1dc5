// The Run tab: one call of a function, as the selected step has left it.

import type { CallResult, Run } from "passlab/engine";
import { useEffect } from "preact/hooks";
import { useQuery } from "../controls/query";
import { ProblemList } from "../editor/problems";
import type { Session } from "../session";
import { plural } from "../text/format";
import { momentsOf } from "../timeline";
import { formatDatum } from "./datum";

const SHOWN_OUTPUT_CHARS = 200_000;
const SHOWN_ARGUMENT_CHARS = 300;

export function RunReport({ session }: { session: Session }) {
  const { call, counts, options } = session.program;
  const timeline = session.timeline.value;
  const step = session.step.value;
  const run = timeline?.run;
  // A newer text must not wait for a call of an older one, which may never end.
  const isBusy = session.activity.value === "running";
  const answer = useQuery(
    (signal) => (isBusy ? untilAborted(signal) : step && run?.call(momentsOf(step.key)[1], options.value, { signal })),
    [run, step?.key, options.value, isBusy],
  );
  const result = answer.value;
  useEffect(() => {
    if (!timeline || !step || !result || answer.pending) return;
    const most = result.opCounts.reduce((most, [, count]) => Math.max(most, count), 0);
    counts.value = { timeline, step: step.key, byOp: new Map(result.opCounts), most };
    return () => (counts.value = undefined);
  }, [result, answer.pending]);
  if (!run || !step) return null;

  const madeUp = result?.madeUp && `Made up: ${result.madeUp.slice(0, SHOWN_ARGUMENT_CHARS)}`;
  const setArguments = (text: string) =>
    (call.value = { entry: call.value.entry ?? result?.entry, arguments: text.trim() || undefined });
  return (
    <div class="run" tabIndex={0} aria-busy={answer.pending}>
      <div class="call">
        <FunctionChoice session={session} run={run} />
        <label class="field arguments">
          Arguments
          <input
            type="text"
            spellcheck={false}
            key={call.value.arguments}
            defaultValue={call.value.arguments}
            placeholder={madeUp || "1, 2.5, [[1, 2], [3, 4]]"}
            onChange={(event) => setArguments(event.currentTarget.value)}
          />
        </label>
      </div>
      {answer.error && <p class="banner error">{answer.error}</p>}
      {!result && !answer.error && <p class="empty">Running…</p>}
      {result && (
        <div class={answer.pending ? "stale" : undefined}>
          <p class="summary">
            {step.key === "input" ? "In the input" : step.key === "output" ? "At the end" : `After ${step.name}`}:{" "}
            {plural(result.costs.ops, "op")} ran. The listing shows how often each did.
          </p>
          <CallOutcome session={session} result={result} />
        </div>
      )}
    </div>
  );
}

function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

function FunctionChoice({ session: { program }, run }: { session: Session; run: Run }) {
  const functions = useQuery((signal) => run.functions({ signal }), [run]).value ?? [];
  const entry = program.call.value.entry ?? functions[0]?.name;
  return (
    <label class="field">
      Function
      <select value={entry} onChange={(event) => (program.call.value = { entry: event.currentTarget.value })}>
        {entry && !functions.some(({ name }) => name === entry) && <option value={entry}>@{entry}</option>}
        {functions.map(({ name, arguments: types }) => (
          <option value={name}>
            @{name}({types.join(", ")})
          </option>
        ))}
      </select>
    </label>
  );
}

function CallOutcome({ session, result }: { session: Session; result: CallResult }) {
  const { output, stop, leaks, results, buffers } = result;
  const values = [
    ...results.map((datum, index) => ({ name: results.length > 1 ? `Result ${index}` : "Result", datum })),
    ...buffers.flatMap((datum, index) => (datum === undefined ? [] : { name: `Argument ${index} holds`, datum })),
  ];
  return (
    <>
      <ProblemList session={session} diagnostics={stop ? [stop.diagnostic] : leaks} />
      {output && (
        <pre class="output">
          {output.length > SHOWN_OUTPUT_CHARS ? `${output.slice(0, SHOWN_OUTPUT_CHARS)}\n…` : output}
        </pre>
      )}
      {values.map(({ name, datum }) => (
        <p class="datum">
          <b>{name}</b> <code>{formatDatum(datum)}</code>
        </p>
      ))}
    </>
  );
}
