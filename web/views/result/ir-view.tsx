// The IR after the selected step, as a diff, with its switches.

import type { PrintOptions } from "passlab/engine";
import { useMemo, useState } from "preact/hooks";
import { CheckBox, Choice, CopyButton } from "../controls/buttons";
import { lazy } from "../controls/lazy";
import { Menu } from "../controls/menu";
import { useQuery } from "../controls/query";
import type { Alignment } from "../diff/alignment";
import type { Layout } from "../diff/layout";
import type { Session } from "../session";
import { OUTCOME_LABELS } from "../steps/steps";
import { FIRST_OPS, type StepItem } from "../timeline";
import { Departures } from "./departures";
import { ChangeCounts, Listing } from "./listing";
import { Rewrites } from "./rewrites";
import { Why } from "./why";

const LAYOUTS: Record<Layout, string> = { result: "Result", inline: "Diff", split: "Side by side" };
const ELIDED_ELEMENTS = 16;
/** By how much the fetched part of a large diff grows as the user scrolls. */
const GROWTH = 4;
const ALL_OPS = 2 ** 30;
const LogWhy = lazy(async () => (await import("../log/why")).LogWhy);

export function IrView({ session }: { session: Session }) {
  const [timeline, step, target] = [session.timeline.value, session.step.value, session.target.value];
  const [print, rewrite] = [session.print.value, session.rewrite.value];
  const hasScript = session.hasScript.value;
  const view = useMemo(() => ({}), [timeline, step?.key, target, print, rewrite]);
  const [wanted, setWanted] = useState({ view, ops: FIRST_OPS });
  const scrolledOps = wanted.view === view ? wanted.ops : FIRST_OPS;
  // What is sought or lit may be anywhere, and so may an op that was picked at another step.
  const pickedEarlier = useMemo(() => session.op.peek() !== undefined, [view]);
  const mostOps = hasScript || pickedEarlier || session.sought.value ? ALL_OPS : scrolledOps;
  const diff = useQuery(async () => {
    const alignment = step && (await timeline?.diff(step.key, target, print, { rewrite, mostOps }));
    return alignment && { alignment, view };
  }, [view, mostOps]);
  const script = useQuery(() => (hasScript ? import("../script/handles") : undefined), [hasScript]).value;
  if (!timeline || !step) return null;
  const alignment = diff.value?.alignment;
  const showMore = (all: boolean) =>
    diff.pending || setWanted({ view, ops: all ? ALL_OPS : Math.min(ALL_OPS, GROWTH * mostOps) });
  const wholeText = (shown: Alignment) =>
    shown.isCut
      ? timeline.diff(step.key, target, print, { rewrite }).then(({ after }) => `${after.text}\n`)
      : `${shown.after.text}\n`;
  const counts = session.program.counts.value;
  const isCounted = counts?.timeline === timeline && counts.step === step.key && rewrite === undefined;
  return (
    <>
      <div class="caption">
        <Caption step={step} target={target?.label} />
        {alignment && <ChangeCounts counts={alignment.counts} />}
        {alignment && <CopyButton label="Copy this IR" text={() => wholeText(alignment)} />}
      </div>
      {timeline.run && !!step.departures?.length && (
        <Departures session={session} run={timeline.run} taken={step.departures} />
      )}
      {timeline.run && script && <script.Handles session={session} run={timeline.run} />}
      {timeline.run && <Rewrites session={session} run={timeline.run} />}
      {diff.error && <p class="banner error">{diff.error}</p>}
      {target && alignment?.rows.length === 0 && <p class="empty">{target.label} does not exist at this step.</p>}
      <div class={`fill${session.isStale.value ? " stale" : ""}`} aria-busy={diff.pending}>
        {alignment && (
          <Listing
            label="IR"
            alignment={alignment}
            view={diff.value?.view}
            onMore={showMore}
            layout={step.key === "input" ? "result" : session.layout.value}
            op={session.op.value}
            witnesses={session.witnesses.value}
            payload={session.payload.value}
            foldsScript={hasScript}
            counts={isCounted ? counts : undefined}
            sought={session.sought.value}
            onPick={alignment.opAt && ((op) => (session.op.value = op))}
          />
        )}
      </div>
      {timeline.run ? (
        <Why session={session} run={timeline.run} />
      ) : (
        <LogWhy session={session} isText={alignment && !alignment.opAt} />
      )}
    </>
  );
}

function Caption({ step: { key, kind, name, outcome, caveat }, target }: { step: StepItem; target?: string }) {
  if (key === "input") return <span>The input, as parsed</span>;
  if (kind === "end") return <span>{name === "Output" ? "After the whole pipeline" : name}</span>;
  if (outcome === "changed" || outcome === undefined) {
    return (
      <span>
        {caveat && !outcome ? "At" : "After"} <code>{name}</code> {caveat && <small>{caveat}</small>}
      </span>
    );
  }
  return (
    <span class={outcome}>
      <code>{name}</code> {OUTCOME_LABELS[outcome]}
      {target && outcome !== "failed" && ` ${outcome === "skipped" ? "on" : "in"} ${target}`}
    </span>
  );
}

export function LayoutChoice({ session: { layout } }: { session: Session }) {
  return <Choice label="Layout" options={LAYOUTS} value={layout.value} onChange={(next) => (layout.value = next)} />;
}

export function PrintMenu({ session }: { session: Session }) {
  const print = session.print.value;
  const set = (change: PrintOptions) => (session.print.value = { ...print, ...change });
  const elide = (on: boolean) => {
    const limit = on ? ELIDED_ELEMENTS : undefined;
    set({ largeElementsLimit: limit, largeResourceLimit: limit });
  };
  return (
    <Menu label="Printing" icon="sliders">
      <CheckBox checked={!print.keepValueNames} onChange={(on) => set({ keepValueNames: !on })}>
        mlir-opt's exact text <small>Numbers the values, where passlab keeps your names</small>
      </CheckBox>
      <CheckBox checked={!!print.printGenericOpForm} onChange={(on) => set({ printGenericOpForm: on })}>
        Generic form <small>Every op's real structure</small>
      </CheckBox>
      <CheckBox checked={!!print.enableDebugInfo} onChange={(on) => set({ enableDebugInfo: on })}>
        Locations <small>Where each op came from</small>
      </CheckBox>
      <CheckBox checked={print.largeElementsLimit !== undefined} onChange={elide}>
        Elide large constants <small>Those of more than {ELIDED_ELEMENTS} elements</small>
      </CheckBox>
    </Menu>
  );
}
