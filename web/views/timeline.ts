// What the steps and the result show, be it a run of the engine or an imported log.

import type {
  CheckedStep,
  Departure,
  Engine,
  IrDiff,
  Moment,
  PrintOptions,
  ProgramOptions,
  Run,
  Step,
  TextRange,
} from "passlab/engine";
import { nextTask } from "../lib/engine/pacer.js";
import type { Alignment, Side } from "./diff/alignment";
import { alignByIdentity } from "./diff/identity";
import { FunctionShare, type Figures } from "./steps/function-share";
import { functionsOf, type TargetItem } from "./steps/functions";

export type { TargetItem };
export type StepKey = number | "input" | "output";

/** A row of the steps tree. */
export interface StepItem extends Figures {
  key: StepKey;
  kind: "pass" | "pipeline" | "end";
  depth: number;
  name: string;
  /** A pass's options, or the function that a logged pass ran on. */
  detail?: string;
  /** What a log leaves out of the step's diff. */
  caveat?: string;
  /** How many steps of a log took `time` together. */
  timeSharedBy?: number;
  /** Those that the step took, or the passes under it. */
  departures?: Departure[];
  /** For an op of a transform script, its text. */
  source?: TextRange;
}

/** How much of a step's work a diff shows. */
export interface DiffPart {
  /** Only the rewrite with this number, counted from 1. */
  rewrite?: number;
  /** A large run's diff may end after so many ops. */
  mostOps?: number;
}

/** The diffs of a run with fewer ops are always whole. */
const LARGE_RUN_OPS = 20_000;
/** How much of a large diff is fetched at first. */
export const FIRST_OPS = 600;

export interface Timeline {
  run?: Run;
  targets: TargetItem[];
  steps(target: TargetItem | undefined): StepItem[];
  diff(step: StepKey, target: TargetItem | undefined, print: PrintOptions, part?: DiffPart): Promise<Alignment>;
  /** The text on either side of a pass, where it is known. */
  texts(step: number, target: TargetItem | undefined, print: PrintOptions): Promise<Partial<Record<Side, string>>>;
  /** Whether each pass keeps the program's answer. */
  check(engine: Engine, options: ProgramOptions, signal: AbortSignal): Promise<Map<StepKey, CheckedStep>>;
}

/** Every step below `root`, in the order of the pipeline's text. */
export function stepsUnder(root: Step | undefined, depth = 0): { step: Step; depth: number }[] {
  return root?.children.flatMap((step) => [{ step, depth }, ...stepsUnder(step, depth + 1)]) ?? [];
}

export function momentsOf(step: StepKey, rewrite?: number): [before: Moment, after: Moment] {
  if (typeof step === "string") return ["input", step];
  if (rewrite === undefined) return [{ before: step }, { after: step }];
  return [
    { before: step, rewrites: rewrite - 1 },
    { before: step, rewrites: rewrite },
  ];
}

/** The targets whose rewrites the slider walks: the picked function, or else the first that the pass changed. */
export function rewrittenTargets({ trace }: Run, step: StepKey, item: TargetItem | undefined): number[] {
  if (item) return item.ids;
  const first = trace.executions.find((execution) => execution.step === step && execution.outcome === "changed");
  return first ? [first.target] : [];
}

export class RunTimeline implements Timeline {
  readonly targets: TargetItem[];
  private anticipated?: { step: StepKey; print: PrintOptions; diff: Promise<IrDiff> };

  constructor(
    readonly run: Run,
    private readonly root: Step,
    /** The pass that the run stopped before, since passlab lacks it. */
    private readonly missing?: string,
  ) {
    this.targets = functionsOf(run.trace.targets);
  }

  steps(target: TargetItem | undefined): StepItem[] {
    const { opsBefore, opsAfter, outcome, time } = this.root;
    const steps = stepsUnder(this.root);
    const dynamic = new Set(steps.flatMap(({ step }) => (step.dynamic ? step.id : [])));
    const share = target && new FunctionShare(this.run.trace, target.ids, dynamic);
    const departures = (this.run.trace.departures ?? []).filter((taken) => target?.ids.includes(taken.target) ?? true);
    const end = { kind: "end", depth: 0 } as const;
    return [
      { ...end, key: "input", name: "Input", ops: target ? undefined : { before: opsBefore, after: opsBefore } },
      ...steps.map(({ step, depth }) => ({
        key: step.id,
        kind: step.kind,
        depth,
        name: step.source ? step.name.replace(/^transform\.(structured\.|bufferization\.)?/, "") : step.name,
        source: step.source,
        detail: step.kind === "pass" ? /^[^{]*\{(.*)\}$/s.exec(step.spec)?.[1]?.trim() : undefined,
        departures: takenUnder(step, departures),
        ...(share?.of(step) ?? figuresOf(step)),
      })),
      {
        ...end,
        key: "output",
        name: outcome === "failed" ? "At the failure" : this.missing ? `Before ${this.missing}` : "Output",
        departures,
        ...(!target && { ops: { before: opsBefore, after: opsAfter }, time }),
      },
    ];
  }

  private get isLarge(): boolean {
    return Math.max(this.root.opsBefore, this.root.opsAfter) > LARGE_RUN_OPS;
  }

  /** Has the engine work on the start of a large diff while the page lays out the rest of the result. */
  async anticipate(step: StepKey, print: PrintOptions): Promise<void> {
    if (!this.isLarge) return;
    const diff = this.run.diff(...momentsOf(step), { ...print, mostOps: FIRST_OPS });
    // The step may be gone, and no view then asks for it.
    diff.catch(() => {});
    this.anticipated = { step, print, diff };
    await nextTask();
  }

  async diff(
    step: StepKey,
    item: TargetItem | undefined,
    print: PrintOptions,
    part: DiffPart = {},
  ): Promise<Alignment> {
    const { rewrite } = part;
    const [first, second] = rewrite === undefined ? (item?.ids ?? []) : rewrittenTargets(this.run, step, item);
    const mostOps = this.isLarge && second === undefined ? part.mostOps : undefined;
    const diffOf = (target?: number) => this.run.diff(...momentsOf(step, rewrite), { ...print, target, mostOps });
    const { anticipated } = this;
    const isStart = first === undefined && rewrite === undefined && mostOps === FIRST_OPS;
    const isAnticipated = isStart && anticipated?.step === step && anticipated.print === print;
    const diff = await (isAnticipated ? anticipated.diff : diffOf(first));
    if (second === undefined || diff.after.text !== "") return alignByIdentity(diff);
    const { before, after } = await diffOf(second);
    return alignByIdentity({ before: diff.before.text === "" ? before : diff.before, after });
  }

  async texts(step: number, item: TargetItem | undefined, print: PrintOptions): Promise<Record<Side, string>> {
    const textAt = async (moment: Moment) => {
      const parts = (item?.ids ?? [undefined]).map((target) => this.run.ir(moment, { ...print, target }));
      return (await Promise.all(parts)).map(({ text }) => text).join("");
    };
    return { before: await textAt({ before: step }), after: await textAt({ after: step }) };
  }

  async check(_: Engine, options: ProgramOptions, signal: AbortSignal): Promise<Map<StepKey, CheckedStep>> {
    const passes = await this.run.checkEach(options, { signal });
    const steps = stepsUnder(this.root).map(({ step }) => step);
    const ops = steps.some(({ source }) => source) ? await this.run.checkScripts(options, { signal }) : [];
    // An op of a script is done before the pass that applies it, and so is blamed first.
    const ends = new Map<number, number>();
    let pass = 0;
    for (const { id, dynamic } of steps) ends.set(id, dynamic ? pass - 0.5 : (pass = id));
    const inOrder = [...passes, ...ops].sort((a, b) => (ends.get(a.step) ?? 0) - (ends.get(b.step) ?? 0));
    return new Map(inOrder.map((checked) => [checked.step === 0 ? "input" : checked.step, checked]));
  }
}

/** The time is the timing report's wall time. */
function figuresOf({ outcome, opsBefore, opsAfter, wall, time }: Step): Figures {
  if (outcome === "skipped") return { outcome };
  return { outcome, ops: { before: opsBefore, after: opsAfter }, time: wall ?? time };
}

function takenUnder(step: Step, departures: Departure[]): Departure[] {
  if (departures.length === 0) return departures;
  const ids = new Set([step.id, ...stepsUnder(step).map((inner) => inner.step.id)]);
  return departures.filter((taken) => ids.has(taken.step));
}
