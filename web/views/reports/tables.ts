// A trace's figures as tables, for the screen and for CSV.

import type { Execution, StatisticsRow, TimingRow, Trace } from "passlab/engine";
import type { TableData, TableRow } from "../controls/table";
import { formatCount, formatTime, plainText } from "../text/format";
import { stepsUnder } from "../timeline";

const formatPercent = (percent: number) => `${percent.toFixed(1)}%`;

/** The name of each step of the trace, by id. */
export function stepNames({ root }: Trace): Map<number, string> {
  return new Map(stepsUnder(root).map(({ step }) => [step.id, step.name]));
}

/** Leaves out the passes that another pass ran, whose time is part of that one's. */
export function writtenExecutions({ root, executions }: Trace): Execution[] {
  const dynamic = new Set(stepsUnder(root).flatMap(({ step }) => (step.dynamic ? step.id : [])));
  return executions.filter(({ step }) => !dynamic.has(step));
}

export function targetName({ targets }: Trace, id: number): string {
  const target = targets[id];
  return target?.symbol === undefined ? (target?.opName ?? "") : `@${target.symbol}`;
}

export function timingTable({ timing }: Trace, mode: "tree" | "list"): TableData {
  const rowOf = ({ name, wall, user, children }: TimingRow): TableRow => ({
    cells: [name, wall, timing.wall > 0 ? (100 * wall) / timing.wall : 0, user],
    children: children.map(rowOf),
  });
  return {
    columns: [
      { title: "Name" },
      { title: "Wall time", format: formatTime, barScale: timing.wall },
      { title: "Share", format: formatPercent },
      { title: "All threads", format: formatTime },
    ],
    rows: (mode === "tree" ? [{ ...timing, name: "Total", children: timing.tree }] : timing.list).map(rowOf),
  };
}

export function functionTimingTable(trace: Trace): TableData {
  const names = stepNames(trace);
  const targets = new Map<number, { time: number; before: number; after: number; children: TableRow[] }>();
  let slowest = 0;
  for (const { step, target, time, opsBefore, opsAfter, reused } of writtenExecutions(trace)) {
    const sum = targets.get(target) ?? { time: 0, before: opsBefore, after: opsAfter, children: [] };
    sum.time += time;
    sum.after = opsAfter;
    sum.children.push({ cells: [`${names.get(step)}${reused ? " (reused)" : ""}`, time, opsBefore, opsAfter] });
    targets.set(target, sum);
    slowest = Math.max(slowest, sum.time);
  }
  return {
    columns: [
      { title: "Function and pass" },
      { title: "Time", format: formatTime, barScale: slowest },
      { title: "Ops before", format: formatCount },
      { title: "Ops after", format: formatCount },
    ],
    rows: [...targets].map(([target, { time, before, after, children }]) => ({
      cells: [targetName(trace, target), time, before, after],
      children,
    })),
  };
}

export function statisticsTable({ statistics }: Trace, mode: "pipeline" | "list"): TableData {
  const rowOf = ({ name, statistics, children }: StatisticsRow): TableRow => ({
    cells: [name],
    children: [
      ...statistics.map(({ name, value, description }) => ({ cells: [name, value, plainText(description)] })),
      ...children.map(rowOf),
    ],
  });
  return {
    columns: [{ title: "Pass and counter" }, { title: "Value", format: formatCount }, { title: "Meaning" }],
    rows: statistics[mode].map(rowOf),
  };
}

export function analysesTable(trace: Trace): TableData {
  const names = stepNames(trace);
  const counters = ["Computed", "Reused", "Invalidated"].map((title) => ({ title, format: formatCount }));
  return {
    columns: [{ title: "Pass" }, { title: "Analysis" }, ...counters],
    rows: trace.analyses.map(({ step, analysis, computed, reused, invalidated }) => ({
      cells: [names.get(step), analysis, computed, reused, invalidated],
    })),
  };
}
