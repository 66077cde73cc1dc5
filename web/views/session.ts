// The state that the views share: the user's text, its newest run, and what is selected in it.

import { batch, computed, signal } from "@preact/signals";
import type {
  Diagnostic,
  Engine,
  OpId,
  PrintOptions,
  Registry,
  Run,
  RunRequest,
  TextRange,
  Trace,
} from "passlab/engine";
import type { Layout } from "./diff/layout";
import { readCommand, readReproducer, type Command } from "./import/command";
import { isLog, readLog } from "./import/log";
import { EMPTY_WORKSPACE, type Workspace } from "./link";
import { ROOT_ANCHOR } from "./pipeline/edits";
import { diagnosticsOf, pipelineToRun } from "./pipeline/request";
import { describeError } from "./text/format";
import { LogTimeline, RunTimeline, type StepItem, type Timeline } from "./timeline";

export type Activity = "loading" | "running" | "idle" | "cancelled";

/** A place for an editor to show. With `focus`, the cursor goes there too. */
export interface Reveal {
  origin: Diagnostic["origin"];
  range: TextRange;
  focus: boolean;
}

/** Something that the page did on the user's behalf, and the way back from it. */
export interface Notice {
  text: string;
  undo?: () => void;
  /** What the user can do about it. */
  offer?: { label: string; accept: () => void };
  /** Set where `undo` may be the only way back, so that it must not time out. */
  stays?: boolean;
}

const TYPING_PAUSE_MS = 150;
const LARGE_INPUT_PAUSE_MS = 600;
const LARGE_INPUT_CHARS = 200_000;

export class Session {
  readonly workspace = signal(EMPTY_WORKSPACE);
  /** False while the script is one that came from elsewhere and the user has not agreed to run it. */
  readonly scriptAllowed = signal(true);
  /** How many times the workspace was replaced whole. */
  readonly openings = signal(0);
  readonly notice = signal<Notice>();

  readonly activity = signal<Activity>("loading");
  /** Why the engine itself gave no answer. */
  readonly fault = signal<string>();
  readonly threads = signal<number>();
  readonly registry = signal<Registry>({ passes: [], pipelines: [], ops: [] });
  readonly run = signal<Run>();
  /** The texts that `run` was made from, which the diagnostics point into. */
  readonly ran = signal(EMPTY_WORKSPACE);
  /** The newest run that had steps. It outlives a typo, so that the result does not flicker. */
  readonly timeline = signal<Timeline>();
  readonly isStale = signal(false);
  /** A trace from a file, which the reports show until the next edit. */
  readonly recording = signal<{ name: string; trace: Trace }>();

  readonly targetLabel = signal<string>();
  readonly print = signal<PrintOptions>({ keepValueNames: true });
  readonly layout = signal<Layout>("inline");
  /** The one rewrite of the selected step that is shown, counted from 1. */
  readonly rewrite = signal<number>();
  readonly op = signal<OpId>();
  readonly revealed = signal<Reveal>();
  private readonly picked = signal<StepItem>();

  readonly target = computed(() => this.timeline.value?.targets.find(({ label }) => label === this.targetLabel.value));
  readonly steps = computed(() => this.timeline.value?.steps(this.target.value) ?? []);
  readonly step = computed(() => {
    const [steps, picked] = [this.steps.value, this.picked.value];
    return (
      steps.find(({ key, name }) => key === picked?.key && name === picked.name) ??
      steps.find(({ kind, outcome }) => kind === "pass" && outcome === "failed") ??
      steps.find(({ key }) => key === "output") ??
      steps.find(({ outcome }) => outcome === "changed") ??
      steps[0]
    );
  });
  readonly diagnostics = computed(() => {
    const run = this.run.value;
    return run ? diagnosticsOf(run, this.ran.value.pipeline) : [];
  });
  readonly trace = computed(() => this.recording.value?.trace ?? this.timeline.value?.run?.trace);
  readonly showsLog = computed(() => this.timeline.value instanceof LogTimeline);

  private pending: ReturnType<typeof setTimeout> | undefined;
  private running = new AbortController();
  private registryScript: string | undefined;

  constructor(readonly engine: Engine) {}

  /** Replaces the whole workspace, and runs it at once. */
  open(workspace: Workspace, scriptAllowed = true): void {
    batch(() => {
      // The editors know one line end, and positions must mean the same to them and to the engine.
      this.workspace.value = { ...workspace, source: workspace.source.replace(/\r\n?/g, "\n") };
      this.openings.value++;
      this.scriptAllowed.value = scriptAllowed || workspace.script.trim() === "";
      this.run.value = this.timeline.value = this.picked.value = this.targetLabel.value = undefined;
    });
    void this.runNow();
  }

  edit(change: Partial<Workspace>): void {
    this.workspace.value = { ...this.workspace.value, ...change };
    if (Object.keys(change).every((field) => field === "rival")) return;
    clearTimeout(this.pending);
    const isLarge = this.workspace.value.source.length > LARGE_INPUT_CHARS;
    this.pending = setTimeout(() => void this.runNow(), isLarge ? LARGE_INPUT_PAUSE_MS : TYPING_PAUSE_MS);
  }

  allowScript(): void {
    this.scriptAllowed.value = true;
    void this.runNow();
  }

  /** Makes sure that `commandIn` knows each pass's anchor. If the engine fails, the next run says so. */
  async learnPasses(): Promise<void> {
    if (this.registry.value.passes.length > 0) return;
    this.registry.value = await this.engine.registry().catch(() => this.registry.value);
  }

  /** The pipeline that `text` carries in a command line, a `RUN:` line or a reproducer's resources. */
  commandIn(text: string): Command | undefined {
    const pipeline = readReproducer(text);
    if (pipeline !== undefined) return { pipeline, ignored: [] };
    return readCommand(text, (pass) => {
      const anchor = this.registry.value.passes.find(({ argument }) => argument === pass)?.opName;
      return anchor === ROOT_ANCHOR ? undefined : anchor;
    });
  }

  adopt({ pipeline, ignored }: Command): void {
    const previous = this.workspace.value.pipeline;
    this.edit({ pipeline });
    this.notice.value = {
      text: `Took the pipeline from the pasted text.${ignored.length > 0 ? ` Left out: ${ignored.join(" ")}` : ""}`,
      undo: () => this.edit({ pipeline: previous }),
    };
  }

  select(step: StepItem | undefined): void {
    batch(() => {
      this.picked.value = step;
      this.rewrite.value = undefined;
    });
  }

  selectTarget(label: string | undefined): void {
    batch(() => {
      this.targetLabel.value = label;
      this.rewrite.value = undefined;
    });
  }

  /** The request that runs `pipeline` on the user's input. */
  request(pipeline = this.workspace.value.pipeline): RunRequest {
    const { source, script, allowUnregistered } = this.workspace.value;
    return {
      source,
      pipeline: pipelineToRun(pipeline),
      script: this.scriptAllowed.value && script.trim() ? script : undefined,
      allowUnregisteredDialects: allowUnregistered,
      fileName: "input.mlir",
    };
  }

  cancel(): void {
    clearTimeout(this.pending);
    this.running.abort();
    this.finish("cancelled", undefined, undefined);
  }

  async runNow(): Promise<void> {
    clearTimeout(this.pending);
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const [workspace, request] = [this.workspace.value, this.request()];
    this.recording.value = undefined;
    this.activity.value = this.threads.value === undefined ? "loading" : "running";
    try {
      if (isLog(request.source)) {
        const log = await readLog(request.source, signal);
        return this.finish("idle", undefined, new LogTimeline(log));
      }
      const run = await this.engine.run(request, { signal });
      signal.throwIfAborted();
      batch(() => {
        this.ran.value = workspace;
        this.finish("idle", run, run.trace.root && new RunTimeline(run, run.trace.root));
      });
      this.threads.value = (await this.engine.ready()).threads;
      await this.refreshRegistry(request.script, signal);
    } catch (error) {
      if (!signal.aborted) this.finish("idle", undefined, undefined, describeError(error));
    }
  }

  private finish(activity: Activity, run: Run | undefined, timeline: Timeline | undefined, fault?: string): void {
    batch(() => {
      this.activity.value = activity;
      this.fault.value = fault;
      this.run.value = run;
      this.isStale.value = !timeline;
      if (timeline || this.showsLog.value) this.timeline.value = timeline;
      this.rewrite.value = this.op.value = this.revealed.value = undefined;
    });
  }

  private async refreshRegistry(script: string | undefined, signal: AbortSignal): Promise<void> {
    const isCurrent = this.registry.value.passes.length > 0 && script === this.registryScript;
    if (isCurrent || this.diagnostics.value.some(({ origin }) => origin === "script")) return;
    this.registry.value = await this.engine.registry({ script }, { signal });
    this.registryScript = script;
  }
}
