// The pane of figures about a run: timing, statistics, analyses, workers, and what passes printed.

import type { Trace } from "passlab/engine";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Choice } from "../controls/buttons";
import { Table, type TableData } from "../controls/table";
import { Tabs } from "../controls/tabs";
import type { Session } from "../session";
import { formatCount, plural } from "../text/format";
import { Downloads } from "./downloads";
import { analysesTable, functionTimingTable, statisticsTable, timingTable } from "./tables";
import { Workers } from "./workers";

export const REPORTS = ["Timing", "Statistics", "Analyses", "Workers"] as const;
export type Report = (typeof REPORTS)[number] | "Printed";

/** The tables of each report, by the name of their mode. */
const TABLES: Partial<Record<string, Record<string, (trace: Trace) => TableData>>> = {
  Timing: {
    Tree: (trace) => timingTable(trace, "tree"),
    List: (trace) => timingTable(trace, "list"),
    "By function": functionTimingTable,
  },
  Statistics: {
    Pipeline: (trace) => statisticsTable(trace, "pipeline"),
    List: (trace) => statisticsTable(trace, "list"),
  },
  Analyses: { All: analysesTable },
};

/** A pass such as print-ir can write megabytes; the trace's JSON has all of it. */
const SHOWN_LOG_CHARS = 200_000;

interface ReportsProps {
  session: Session;
  reports: readonly Report[];
  /** More tabs, which follow the reports. */
  panels?: Record<string, { body: ComponentChildren; controls?: ComponentChildren }>;
  /** The tab to show, until the user picks another. */
  suggested?: string;
  /** More controls for the pane's head. */
  children?: ComponentChildren;
  onOpen?: () => void;
}

export function Reports({ session, reports, panels = {}, suggested, children, onOpen }: ReportsProps) {
  const [trace, recording] = [session.trace.value, session.recording.value];
  const tabs: string[] = [...(trace?.log ? ["Printed"] : []), ...reports, ...Object.keys(panels)];
  const [picked, pick] = useState<string>();
  useEffect(() => pick(suggested), [suggested]);
  const [pickedMode, pickMode] = useState<string>();
  const report = tabs.find((tab) => tab === picked) ?? tabs[0] ?? "Timing";
  const modes = Object.keys(TABLES[report] ?? {});
  const mode = modes.find((mode) => mode === pickedMode) ?? modes[0] ?? "";
  const data = useMemo(() => trace && TABLES[report]?.[mode]?.(trace), [trace, report, mode]);
  const reused = useMemo(() => trace?.executions.filter(({ reused }) => reused).length ?? 0, [trace]);
  if (!trace) return null;

  return (
    <div class="pane reports" role="group" aria-label="Reports">
      <div class="pane-head">
        <Tabs
          label="Report"
          tabs={tabs}
          value={report}
          onChange={(tab) => {
            pick(tab);
            onOpen?.();
          }}
        />
        <div class="controls">
          {modes.length > 1 && (
            <Choice
              label="Mode"
              options={Object.fromEntries(modes.map((mode) => [mode, mode]))}
              value={mode}
              onChange={pickMode}
            />
          )}
          {panels[report] ? (
            panels[report].controls
          ) : (
            <Downloads session={session} trace={trace} table={data && { name: report, data }} />
          )}
          {children}
        </div>
      </div>
      <div class={`fill${session.isStale.value ? " stale" : ""}`} role="tabpanel" aria-label={report}>
        {recording && (
          <p class="banner">
            <span>These figures were recorded in {recording.name}.</span>
            <button onClick={() => (session.recording.value = undefined)}>Show this run's</button>
          </p>
        )}
        {reused > 0 && !panels[report] && (
          <p class="banner">
            <span>
              {formatCount(reused)} of {plural(trace.executions.length, "run")} of a pass were reused from before the
              edit, with their times.
            </span>
            {!recording && (
              <button class="link" onClick={() => session.runNow({ afresh: true })}>
                Run all again
              </button>
            )}
          </p>
        )}
        {data?.rows.length === 0 && <p class="empty">This run has no {report.toLowerCase()} to show.</p>}
        {data && data.rows.length > 0 && <Table key={report + mode} label={`${report} table`} data={data} />}
        {panels[report]?.body}
        {report === "Workers" && <Workers trace={trace} />}
        {report === "Printed" && (
          <pre class="printed" tabIndex={0}>
            {trace.log.length > SHOWN_LOG_CHARS ? `${trace.log.slice(0, SHOWN_LOG_CHARS)}\n…` : trace.log}
          </pre>
        )}
      </div>
    </div>
  );
}
