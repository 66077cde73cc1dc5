// What the program takes to run after each pass.

import type { Costs } from "passlab/engine";
import { useEffect } from "preact/hooks";
import { Table, type TableData } from "../controls/table";
import type { Session } from "../session";
import { formatCount } from "../text/format";

const FIGURES: [keyof Costs, string][] = [
  ["ops", "Ops run"],
  ["loads", "Loads"],
  ["stores", "Stores"],
  ["cacheMisses", "Cache misses"],
  ["bytesAllocated", "Bytes allocated"],
  ["bytesCopied", "Bytes copied"],
  ["peakBytes", "Peak bytes"],
];
const CACHE_KIB = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 4096, 16384];

export function CacheChoice({ session: { program } }: { session: Session }) {
  return (
    <label class="field">
      Cache
      <select
        value={program.cacheBytes.value}
        onChange={(event) => (program.cacheBytes.value = Number(event.currentTarget.value))}
      >
        {CACHE_KIB.map((size) => (
          <option value={size * 1024}>{formatCount(size)} KiB</option>
        ))}
      </select>
    </label>
  );
}

export function CostsReport({ session: { program } }: { session: Session }) {
  useEffect(() => void (program.isChecked.value = true), []);
  const { steps, error } = program.finding.value ?? {};
  if (!program.isChecked.value) return <p class="empty">The costs come with “Check answers”.</p>;
  if (!steps) return <p class="empty">{error ?? "Running the program after each pass…"}</p>;
  const all = [...steps.values()];
  if (!all.some(({ costs }) => costs)) return <p class="empty">Nothing could be run: {all[0]?.message}</p>;
  const data: TableData = {
    columns: [{ title: "After" }, ...FIGURES.map(([, title]) => ({ title, format: formatCount }))],
    rows: all.map(({ pass, costs }) => ({
      cells: [costs ? pass : `${pass} (not run)`, ...FIGURES.map(([figure]) => costs?.[figure])],
    })),
  };
  return <Table label="Costs table" data={data} />;
}
