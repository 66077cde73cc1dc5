// The pipeline as a tree of steps, with what each did.

import type { CheckedStep, Outcome } from "passlab/engine";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { CheckBox, IconButton } from "../controls/buttons";
import { lazy } from "../controls/lazy";
import { indexAfterKey, useRowWindow } from "../controls/window";
import { VerdictMark } from "../running/verdict";
import type { Session } from "../session";
import { formatCount, formatDelta, formatTime, plural } from "../text/format";
import type { StepItem } from "../timeline";
import type { Tallies, Tally } from "./search";
import { TargetPicker } from "./target-picker";

const ROW_HEIGHT = 26;
const SearchBox = lazy(async () => (await import("./search-box")).SearchBox);

export const OUTCOME_LABELS: Record<Outcome, string> = {
  changed: "changed the IR",
  unchanged: "changed nothing",
  failed: "failed",
  skipped: "did not run",
};

/** `children` go below the steps. */
export function Steps({ session, children }: { session: Session; children?: ComponentChildren }) {
  const [changedOnly, setChangedOnly] = useState(false);
  const [isSearching, setSearching] = useState(false);
  const [found, setFound] = useState<Tallies>();
  const all = found ? session.steps.value.filter(({ key }) => found.has(key)) : session.steps.value;
  const steps = changedOnly ? all.filter(({ outcome }) => outcome !== "unchanged" && outcome !== "skipped") : all;
  return (
    <div class="pane steps" role="group" aria-label="Steps">
      <div class="pane-head">
        <h2>Steps</h2>
        <CheckBox checked={changedOnly} onChange={setChangedOnly}>
          Hide unchanged
        </CheckBox>
        <IconButton
          icon={isSearching ? "close" : "search"}
          label={isSearching ? "End the search" : "Search the steps"}
          onClick={() => setSearching(!isSearching)}
        />
      </div>
      <TargetPicker session={session} />
      {isSearching && <SearchBox session={session} onFound={setFound} />}
      {steps.length > 0 && <StepTree session={session} steps={steps} found={found} />}
      {children && <div class="steps-foot">{children}</div>}
    </div>
  );
}

function StepTree({ session, steps, found }: { session: Session; steps: StepItem[]; found?: Tallies }) {
  const id = useId();
  const rows = useRowWindow(steps.length, ROW_HEIGHT);
  const selected = steps.findIndex((step) => step === session.step.value);
  useEffect(() => rows.show(selected), [selected]);
  return (
    <div
      ref={rows.scroller}
      class={`step-tree${session.isStale.value ? " stale" : ""}`}
      role="tree"
      aria-label="Steps"
      aria-activedescendant={selected >= rows.start && selected < rows.end ? `${id}-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => {
        const next = indexAfterKey(event, selected, steps.length, "y");
        if (next !== undefined) session.select(steps[next]);
      }}
    >
      <div style={rows.style}>
        {steps.slice(rows.start, rows.end).map((step, offset) => (
          <div
            key={step.key}
            id={`${id}-${rows.start + offset}`}
            class={`step ${step.kind}`}
            style={{ "--depth": step.depth, height: `${ROW_HEIGHT}px` }}
            role="treeitem"
            aria-level={step.depth + 1}
            aria-selected={rows.start + offset === selected}
            data-outcome={step.outcome}
            title={describe(step)}
            onClick={() => session.select(step)}
          >
            <StepCells
              step={step}
              tally={found?.get(step.key)}
              checked={session.program.finding.value?.steps?.get(step.key)}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

function StepCells({ step, tally, checked }: { step: StepItem; tally?: Tally; checked?: CheckedStep }) {
  const { kind, name, detail, outcome, ops, time, departures } = step;
  const delta = ops && !tally ? ops.after - ops.before : 0;
  return (
    <>
      {kind !== "end" && (
        <span class="outcome" role="img" aria-label={outcome ? OUTCOME_LABELS[outcome] : "nothing to compare with"} />
      )}
      <span class="name">
        {name} {detail && <small>{detail}</small>}
      </span>
      {kind === "pass" && !!departures?.length && (
        <span class="departs" role="img" aria-label="departs from mlir-opt">
          ≠
        </span>
      )}
      {kind === "end"
        ? ops && <span class="ops">{plural(ops.after, "op")}</span>
        : delta !== 0 && <span class={`ops ${delta > 0 ? "more" : "fewer"}`}>{formatDelta(delta)}</span>}
      {tally && <span class="ops">{`${tally.before ?? "?"} → ${tally.after}`}</span>}
      {kind !== "end" && time !== undefined && <span class="time">{formatTime(time)}</span>}
      {checked && <VerdictMark step={checked} />}
    </>
  );
}

function describe({ name, detail, outcome, ops, timeSharedBy = 1, departures = [] }: StepItem): string {
  const counts = ops && `${formatCount(ops.before)} → ${plural(ops.after, "op")}`;
  const remarks = new Set(departures.map(({ name }) => `departs from mlir-opt (${name})`));
  const sharing = timeSharedBy > 1 && `the time is that of ${formatCount(timeSharedBy)} steps of this pass together`;
  return [name, detail, outcome && OUTCOME_LABELS[outcome], counts, sharing, ...remarks].filter(Boolean).join("\n");
}
