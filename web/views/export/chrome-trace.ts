// A trace in the event format that Perfetto and chrome://tracing open.

import type { Trace } from "passlab/engine";
import { stepNames, targetName } from "../reports/tables";

const MICROSECONDS_PER_MS = 1000;

export function toChromeTrace(trace: Trace): string {
  const names = stepNames(trace);
  const lanes = [...new Set(trace.executions.map(({ worker }) => worker))].map((worker) => ({
    ph: "M",
    name: "thread_name",
    pid: 1,
    tid: worker,
    args: { name: `Worker ${worker}` },
  }));
  const passes = trace.executions.map(({ step, target, worker, start, time, outcome, opsBefore, opsAfter }) => ({
    ph: "X",
    name: names.get(step),
    cat: "pass",
    pid: 1,
    tid: worker,
    ts: start * MICROSECONDS_PER_MS,
    dur: time * MICROSECONDS_PER_MS,
    args: { target: targetName(trace, target), outcome, opsBefore, opsAfter },
  }));
  return JSON.stringify({ traceEvents: [...lanes, ...passes], displayTimeUnit: "ms" });
}
