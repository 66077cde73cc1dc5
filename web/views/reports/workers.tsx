// When each pass ran on which thread: a lane per worker.

import type { Execution, Trace } from "passlab/engine";
import { useMemo, useState } from "preact/hooks";
import { formatTime } from "../text/format";
import { stepNames, targetName } from "./tables";

/** The width of a lane in its own coordinates. */
const SPAN = 1000;
const THINNEST = 0.6;
const COLOURS = 12;

export function Workers({ trace }: { trace: Trace }) {
  const chart = useMemo(() => chartOf(trace), [trace]);
  const [pointed, setPointed] = useState<Execution>();
  if (chart.lanes.length === 0) return <p class="empty">No pass ran.</p>;

  const point = (event: PointerEvent & { currentTarget: Element }, executions: Execution[]) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const time = chart.start + ((event.clientX - left) / width) * chart.length;
    setPointed(executions.findLast(({ start }) => start <= time));
  };
  return (
    <div class="workers" role="group" aria-label="Workers" tabIndex={0}>
      {chart.lanes.map(({ worker, executions, paths }) => (
        <>
          <span>Worker {worker}</span>
          <svg
            viewBox={`0 0 ${SPAN} 1`}
            preserveAspectRatio="none"
            role="img"
            aria-label={`Worker ${worker} ran ${executions.length} passes`}
            onPointerMove={(event) => point(event, executions)}
            onPointerLeave={() => setPointed(undefined)}
          >
            {paths.map((path, pass) => (
              <path class={`series-${pass % COLOURS}`} d={path} />
            ))}
          </svg>
        </>
      ))}
      <div class="axis">
        <span>0</span>
        <span>
          {pointed &&
            `${chart.names.get(pointed.step)} on ${targetName(trace, pointed.target)}: ${formatTime(pointed.time)}`}
        </span>
        <span>{formatTime(chart.length)}</span>
      </div>
      <div class="legend">
        {chart.passes.map((name, pass) => (
          <span class={`series-${pass % COLOURS}`}>{name}</span>
        ))}
      </div>
    </div>
  );
}

/** One path per lane and pass, however many functions there are. */
function chartOf(trace: Trace) {
  const names = stepNames(trace);
  const executions = trace.executions.toSorted((a, b) => a.start - b.start);
  const start = executions[0]?.start ?? 0;
  const length = executions.reduce((end, each) => Math.max(end, each.start + each.time), start) - start;
  const scale = length > 0 ? SPAN / length : 0;
  const passes = [...new Set(trace.executions.map(({ step }) => names.get(step)))];
  const workers = [...new Set(executions.map(({ worker }) => worker))].sort((a, b) => a - b);
  const lanes = workers.map((worker) => {
    const own = executions.filter((each) => each.worker === worker);
    const paths = passes.map(() => "");
    for (const each of own) {
      const width = Math.max(THINNEST, each.time * scale).toFixed(2);
      paths[passes.indexOf(names.get(each.step))] +=
        `M${((each.start - start) * scale).toFixed(2)} 0h${width}v1h-${width}z`;
    }
    return { worker, executions: own, paths };
  });
  return { names, start, length, passes, lanes };
}
