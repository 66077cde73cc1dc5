// The state that the views share: the user's text, its newest run, and what is selected in it.

import { batch, computed, signal } from "@preact/signals";
import type {
  Diagnostic,
  Engine,
  OpId,
  OpWitness,
  PrintOptions,
  Registry,
  Run,
  RunRequest,
  TextRange,
  Trace,
} from "passlab/engine";
import { nextTask } from "../lib/engine/pacer.js";
import { Checks } from "./checks/checks";
import type { Layout } from "./diff/layout";
import { Commands } from "./import/command";
import { EMPTY_WORKSPACE, type Workspace } from "./link";
import { isLog } from "./log/dumps";
import { runTyped, type PipelineRun } from "./pipeline/attempt";
import { Program } from "./running/program";
import { Chunks } from "./split/chunks";
import { describeError } from "./text/format";
import { RunTimeline, type StepItem, type Timeline } from "./timeline";

export type Activity = "loading" | "running" | "idle" | "cancelled";

/** A place for an editor to show. With `focus`, the cursor goes there too. */
export interface Reveal {
  origin: Diagnostic["origin"];
  range: TextRange;
  /** Other places whose lines are lit with it. */
  related?: TextRange[];
  focus: boolean;
}

export interface Payload {
  name: string;
  ops: ReadonlySet<OpId>;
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
/** After a slow run, the next waits for a longer pause in the typing. */
const SLOW_RUN_MS = 300;
const SLOW_RUN_PAUSE_MS = 600;
const LARGE_INPUT_CHARS = 200_000;
const MOST_TYPED_CHARS = 100;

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
  readonly commands = new Commands(this);
  readonly chunks = new Chunks();
  readonly checks = new Checks(this);
  readonly program = new Program(this);
  private readonly latest = signal<PipelineRun>();
  /** Of the chunk on screen, if the input is split. */
  readonly run = computed(() => this.latest.value?.run);
  readonly reading = computed(() => this.latest.value?.reading);
  readonly diagnostics = computed(() => this.latest.value?.diagnostics ?? []);
  /** `run`, if it got to the end of the pipeline as that was typed. */
  readonly wholeRun = computed(() =>
    this.run.value?.trace.succeeded && this.reading.value?.missing.length === 0 ? this.run.value : undefined,
  );
  /** The texts that `run` was made from, which the diagnostics point into. */
  readonly ran = signal(EMPTY_WORKSPACE);
  /** The newest run that had steps. It outlives a typo in the same chunk, so that the result does not flicker. */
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
  /** The text that is being looked for across the steps. */
  readonly sought = signal("");
  readonly revealed = signal<Reveal>();
  /** The ops that forced the picked one into being. */
  readonly witnesses = signal<OpWitness[]>();
  /** The chosen handle of a transform script: where its name is defined, and its place among those defined there. */
  readonly handle = signal<{ from: number; index: number }>();
  /** What that handle stands for at the selected step. */
  readonly payload = signal<Payload>();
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
  readonly hasScript = computed(() => this.steps.value.some(({ source }) => source));
  readonly trace = computed(() => this.recording.value?.trace ?? this.timeline.value?.run?.trace);
  readonly showsLog = computed(() => this.timeline.value !== undefined && !this.timeline.value.run);

  private pending: ReturnType<typeof setTimeout> | undefined;
  private running = new AbortController();
  private wasLastEditSlow = false;
  private shownChunk = this.chunks.place;
  private registryScript: string | undefined;

  constructor(readonly engine: Engine) {}

  /** Replaces the whole workspace, and runs it at once. */
  open(workspace: Workspace, scriptAllowed = true): void {
    batch(() => {
      // The editors know one line end, and positions must mean the same to them and to the engine.
      this.workspace.value = { ...workspace, source: workspace.source.replace(/\r\n?/g, "\n") };
      this.openings.value++;
      this.scriptAllowed.value = scriptAllowed || workspace.script.trim() === "";
      this.latest.value = this.timeline.value = this.picked.value = this.targetLabel.value = undefined;
      this.handle.value = undefined;
      this.commands.forget();
      this.program.forget();
      this.chunks.forget();
    });
    this.wasLastEditSlow = false;
    void this.runNow();
  }

  edit(change: Partial<Workspace>): void {
    this.workspace.value = { ...this.workspace.value, ...change };
    if (Object.keys(change).every((field) => field === "rival")) return;
    clearTimeout(this.pending);
    const pause = this.pauseBeforeRun();
    // Even a timer of no length would wait until the editor is painted.
    if (pause === 0) queueMicrotask(() => void this.runNow());
    else this.pending = setTimeout(() => void this.runNow(), pause);
  }

  /** A large input's run starts at once if the engine is free, since it mostly builds on the last one. */
  private pauseBeforeRun(): number {
    if (this.workspace.value.source.length <= LARGE_INPUT_CHARS) return TYPING_PAUSE_MS;
    if (this.wasLastEditSlow) return SLOW_RUN_PAUSE_MS;
    return this.activity.value === "idle" && !this.showsLog.value ? 0 : TYPING_PAUSE_MS;
  }

  allowScript(): void {
    this.scriptAllowed.value = true;
    void this.runNow();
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

  /** The user's texts, as the engine takes them. */
  request(): RunRequest {
    const { source, pipeline, script, allowUnregistered } = this.workspace.value;
    return {
      source,
      pipeline,
      script: this.scriptAllowed.value && script.trim() ? script : undefined,
      allowUnregisteredDialects: allowUnregistered,
      fileName: "input.mlir",
      remarkDepartures: true,
    };
  }

  /** Runs pipeline B on what `run` ran on. */
  runRival(run: Run, signal: AbortSignal): Promise<PipelineRun> {
    return runTyped(this.engine, { ...run.request, pipeline: this.workspace.value.rival }, signal);
  }

  cancel(): void {
    clearTimeout(this.pending);
    this.running.abort();
    this.finish("cancelled", undefined, undefined);
  }

  /** Resolves once the results are those of the text as it is. Rejects if that run is cancelled or overtaken. */
  async settle(): Promise<void> {
    const isCurrent = () => {
      const [ran, now] = [this.ran.value, this.workspace.value];
      const inputs = ["source", "pipeline", "script", "allowUnregistered"] as const;
      return this.activity.value === "idle" && this.run.value && inputs.every((input) => ran[input] === now[input]);
    };
    if (!isCurrent()) await this.runNow();
    if (isCurrent()) return;
    if (this.activity.value === "cancelled") throw new Error("the run was cancelled");
    if (this.showsLog.value) throw new Error("a log has no pipeline");
    throw new Error(this.fault.value ?? "the text changed while it ran");
  }

  /** Puts a question that may take a while about the settled run. It counts as running: Cancel or an edit ends it. */
  async ask<T>(question: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = this.running;
    const workspace = this.workspace.value;
    this.activity.value = "running";
    try {
      const answer = await question(signal);
      if (workspace === this.workspace.value) return answer;
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.activity.value = "idle";
    }
    throw new Error(workspace === this.workspace.value ? "the run was cancelled" : "the text changed while it ran");
  }

  /** Unless it is to run `afresh`, the run builds on the one on screen. */
  async runNow({ afresh = false } = {}): Promise<void> {
    clearTimeout(this.pending);
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const [workspace, request] = [this.workspace.value, this.request()];
    const replaced = afresh ? undefined : this.timeline.value?.run;
    const started = performance.now();
    this.recording.value = undefined;
    this.activity.value = this.threads.value === undefined ? "loading" : "running";
    try {
      if (isLog(request.source)) {
        const log = await (await import("./log/timeline")).openLog(request.source, signal);
        this.chunks.forget();
        return this.finish("idle", undefined, log);
      }
      if (replaced && this.isLikelyOnePiece(request.source, replaced.request.source)) {
        await this.runChunks(workspace, request, signal, replaced);
        // The views ask the engine first.
        await nextTask();
        await this.readSource(request, signal);
        if (this.chunks.current.value) await this.runChunks(workspace, request, signal);
      } else {
        await this.readSource(request, signal);
        await this.runChunks(workspace, request, signal, replaced);
      }
      if (replaced) this.wasLastEditSlow = performance.now() - started > SLOW_RUN_MS;
      this.threads.value = (await this.engine.ready()).threads;
      await this.refreshRegistry(request.script, signal);
    } catch (error) {
      if (!signal.aborted) this.finish("idle", undefined, undefined, describeError(error));
      else this.wasLastEditSlow ||= performance.now() - started > SLOW_RUN_MS;
    }
  }

  /** Typing seldom cuts a large input into chunks, so the search for markers can wait until the result is shown. */
  private isLikelyOnePiece(source: string, before: string): boolean {
    const isTyped = Math.abs(source.length - before.length) <= MOST_TYPED_CHARS;
    return source.length > LARGE_INPUT_CHARS && isTyped && !this.chunks.current.value;
  }

  private async readSource(request: RunRequest, signal: AbortSignal): Promise<void> {
    // The pipeline matters only in choosing among commands.
    if (this.chunks.areOf(request.source) && this.commands.offered.value.length === 0) {
      return this.commands.update([], request.pipeline);
    }
    const reading = await this.engine.readSource(request, { signal });
    signal.throwIfAborted();
    batch(() => {
      this.commands.update(reading.commands, request.pipeline);
      this.chunks.update(request.source, reading);
    });
  }

  /** The chunk on screen goes first, and then all. If the first ends the worker, the others still run. */
  private async runChunks(
    workspace: Workspace,
    request: RunRequest,
    signal: AbortSignal,
    replaced?: Run,
  ): Promise<void> {
    const chunk = this.chunks.current.value?.range;
    const activity = chunk ? "running" : "idle";
    try {
      const known = this.hasPipelineOf(workspace) ? this.reading.value : undefined;
      const latest = await runTyped(this.engine, { ...request, chunk }, signal, { replaces: replaced, known });
      const { run, reading } = latest;
      const timeline = run.trace.root && new RunTimeline(run, run.trace.root, reading.missing[0]?.name);
      if (!this.target.value) await timeline?.anticipate(this.step.value?.key ?? "output", this.print.value);
      signal.throwIfAborted();
      batch(() => {
        this.ran.value = workspace;
        this.finish(activity, latest, timeline);
      });
    } catch (error) {
      if (signal.aborted || !chunk) throw error;
      this.finish(activity, undefined, undefined, describeError(error));
    }
    if (!chunk) return;
    const { canonical } = this.reading.value ?? (await this.engine.readPipeline(request, { signal }));
    await this.chunks.survey(this.engine, canonical ? { ...request, pipeline: canonical } : undefined, signal);
    signal.throwIfAborted();
    this.activity.value = "idle";
  }

  /** Whether the pipeline reads as it did in the last run. With a script, only the engine can tell. */
  private hasPipelineOf({ pipeline, script, allowUnregistered }: Workspace): boolean {
    const ran = this.ran.value;
    return ran.pipeline === pipeline && ran.allowUnregistered === allowUnregistered && !script && !ran.script;
  }

  private finish(activity: Activity, latest?: PipelineRun, timeline?: Timeline, fault?: string): void {
    const shown = this.timeline.value?.run?.request;
    const hasBadPipeline = latest !== undefined && latest.reading.canonical === undefined;
    const isOtherInput = hasBadPipeline && latest.run.request.source !== shown?.source;
    const isOtherChunk = this.shownChunk !== this.chunks.place;
    batch(() => {
      this.activity.value = activity;
      this.fault.value = fault;
      this.latest.value = latest;
      this.isStale.value = !timeline;
      if (timeline || this.showsLog.value || isOtherInput || isOtherChunk) this.timeline.value = timeline;
      this.rewrite.value = this.op.value = this.revealed.value = undefined;
    });
    this.shownChunk = this.chunks.place;
  }

  private async refreshRegistry(script: string | undefined, signal: AbortSignal): Promise<void> {
    const isCurrent = this.registry.value.passes.length > 0 && script === this.registryScript;
    if (isCurrent || this.diagnostics.value.some(({ origin }) => origin === "script")) return;
    this.registry.value = await this.engine.registry({ script }, { signal });
    this.registryScript = script;
  }
}
