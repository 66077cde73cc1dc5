// What the steps and the result show, be it a run of the engine or an imported log.

import type { Moment, Outcome, PrintOptions, Run, Step, Target } from "passlab/engine";
import type { Alignment } from "./diff/alignment";
import { alignByIdentity } from "./diff/identity";
import { alignByText } from "./diff/text";
import type { LoggedStep } from "./import/log";

export type StepKey = number | "input" | "output";

/** A row of the steps tree. */
export interface StepItem {
  key: StepKey;
  kind: "pass" | "pipeline" | "end";
  depth: number;
  name: string;
  /** A pass's options, or the function that a logged pass ran on. */
  detail?: string;
  /** Absent where there is nothing to compare with. */
  outcome?: Outcome;
  ops?: { before: number; after: number };
  time?: number;
}

export interface TargetItem {
  /** More than one where a lowering replaces the function with that of another dialect. */
  ids: number[];
  /** Unique in the timeline, and the same in the next run of the same text. */
  label: string;
}

export interface Timeline {
  run?: Run;
  targets: TargetItem[];
  steps(target: TargetItem | undefined): StepItem[];
  /** What `step` did, or only its rewrite number `rewrite`, counted from 1. */
  diff(step: StepKey, target: TargetItem | undefined, print: PrintOptions, rewrite?: number): Promise<Alignment>;
}

/** Every step below `root`, in the order of the pipeline's text. */
export function stepsUnder(root: Step | undefined, depth = 0): { step: Step; depth: number }[] {
  return root?.children.flatMap((step) => [{ step, depth }, ...stepsUnder(step, depth + 1)]) ?? [];
}

/** A pass's figures already cover the passes that it ran itself. */
function outermostPasses(step: Step): number[] {
  return step.kind === "pass" ? [step.id] : step.children.flatMap(outermostPasses);
}

export function momentsOf(step: StepKey, rewrite?: number): [before: Moment, after: Moment] {
  if (typeof step === "string") return ["input", step];
  if (rewrite === undefined) return [{ before: step }, { after: step }];
  return [
    { before: step, rewrites: rewrite - 1 },
    { before: step, rewrites: rewrite },
  ];
}

/** The nth `llvm.func @f` is taken for what became of the nth `func.func @f`. */
function itemsOf(targets: Target[]): TargetItem[] {
  const seen = new Map<string, number>();
  const items = new Map<string, TargetItem>();
  for (const { id, opName, symbol } of targets) {
    const name = symbol === undefined ? opName : `@${symbol}`;
    const kind = opName === "llvm.func" ? `llvm ${name}` : name;
    const count = (seen.get(kind) ?? 0) + 1;
    seen.set(kind, count);
    const label = count > 1 ? `${name} (${count})` : name;
    items.set(label, { label, ids: [...(items.get(label)?.ids ?? []), id] });
  }
  return [...items.values()];
}

export class RunTimeline implements Timeline {
  readonly targets: TargetItem[];

  constructor(
    readonly run: Run,
    private readonly root: Step,
    /** The pass that the run stopped before, since passlab lacks it. */
    private readonly missing?: string,
  ) {
    this.targets = itemsOf(
      run.trace.targets.filter(({ opName, symbol }) => symbol !== undefined || opName !== root.name),
    );
  }

  steps(target: TargetItem | undefined): StepItem[] {
    const { opsBefore, opsAfter, outcome, time } = this.root;
    const whole = target === undefined;
    const end = { kind: "end", depth: 0 } as const;
    return [
      { ...end, key: "input", name: "Input", ops: whole ? { before: opsBefore, after: opsBefore } : undefined },
      ...stepsUnder(this.root).map(({ step, depth }) => ({
        key: step.id,
        kind: step.kind,
        depth,
        name: step.name,
        detail: step.kind === "pass" ? /^[^{]*\{(.*)\}$/s.exec(step.spec)?.[1]?.trim() : undefined,
        ...this.measure(step, target),
      })),
      {
        ...end,
        key: "output",
        name: outcome === "failed" ? "At the failure" : this.missing ? `Before ${this.missing}` : "Output",
        ...(whole && { ops: { before: opsBefore, after: opsAfter }, time }),
      },
    ];
  }

  /** The figures of `step` on `target`, or on all of its targets if it never ran on that one. */
  private measure(step: Step, target: TargetItem | undefined): Pick<StepItem, "outcome" | "ops" | "time"> {
    const passes = new Set(outermostPasses(step));
    const runs = this.run.trace.executions.filter((run) => target?.ids.includes(run.target) && passes.has(run.step));
    const [first, last] = [runs[0], runs.at(-1)];
    if (first && last) {
      const worst = (["failed", "changed"] as const).find((outcome) => runs.some((run) => run.outcome === outcome));
      return {
        outcome: worst ?? "unchanged",
        ops: { before: first.opsBefore, after: last.opsAfter },
        time: runs.reduce((sum, run) => sum + run.time, 0),
      };
    }
    if (step.outcome === "skipped") return { outcome: step.outcome };
    return { outcome: step.outcome, ops: { before: step.opsBefore, after: step.opsAfter }, time: step.time };
  }

  async diff(step: StepKey, item: TargetItem | undefined, print: PrintOptions, rewrite?: number): Promise<Alignment> {
    const diffOf = (target?: number) => this.run.diff(...momentsOf(step, rewrite), { ...print, target });
    const [first, second] = item?.ids ?? [];
    const diff = await diffOf(first);
    if (second === undefined || diff.after.text !== "") return alignByIdentity(diff);
    const { before, after } = await diffOf(second);
    return alignByIdentity({ before: diff.before.text === "" ? before : diff.before, after });
  }
}

export class LogTimeline implements Timeline {
  readonly targets: TargetItem[];

  constructor(private readonly log: LoggedStep[]) {
    const symbols = new Set(log.flatMap(({ symbol }) => symbol ?? []));
    this.targets = [...symbols].map((symbol, id) => ({ ids: [id], label: `@${symbol}` }));
  }

  steps(target: TargetItem | undefined): StepItem[] {
    return this.log
      .map(({ pass, symbol, failed, before, changed }, key): StepItem => {
        const compared = before === undefined ? undefined : changed ? "changed" : "unchanged";
        const detail = symbol === undefined ? undefined : `@${symbol}`;
        return { key, kind: "pass", depth: 0, name: pass, detail, outcome: failed ? "failed" : compared };
      })
      .filter(({ detail }) => !target || !detail || detail === target.label);
  }

  diff(step: StepKey): Promise<Alignment> {
    const { before, after = "" } = this.log[Number(step)] ?? {};
    return alignByText(before ?? after, after);
  }
}
