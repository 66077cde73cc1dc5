// What the engine's worker can be asked. It keeps the newest runs, for the questions that follow them.

import { wrapFragment } from "../ir/fragment.js";
import { Module } from "../ir/module.js";
import { MLIRError } from "../mlir-error.js";
import { passesToLlvm, scheduleSpace } from "../pass/exploration.js";
import { Host } from "../pass/host.js";
import { PassManager } from "../pass/manager.js";
import { PassRegistry, registry } from "../pass/registry.js";
import { checkDumps } from "../program.js";
import { bindings, isCrash } from "../runtime.js";
import type {
  Attempt,
  CallResult,
  Candidate,
  CheckedStep,
  ControlFlowGraph,
  Diagnostic,
  DiffOptions,
  Dump,
  FunctionInfo,
  IrDiff,
  IrText,
  LlvmIr,
  Lowering,
  Moment,
  OpHistory,
  ScriptHandle,
  OpId,
  PipelineCheck,
  PrintOptions,
  ProgramOptions,
  ReduceOptions,
  Reduction,
  ReductionProgress,
  Registry,
  Rewrite,
  RunRequest,
  TextRange,
  Trace,
  ViewOptions,
} from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import { runSomeChunks } from "./chunk-runner.js";
import { footingOf, readForEditing } from "./editing.js";
import type { Judgement } from "./judging.js";
import type { PackedTrace } from "../packed-trace.js";
import type { ChunkResult, PipelineReading, SourceReading } from "./reading.js";
import { Script } from "./script.js";
import { WarmUp } from "./warm-up.js";

/** Enough for a page's run and the one that it is compared with, or for the embeds that are in view. */
const MOST_RUNS = 4;
/** Older runs make way for a new one once the sources are longer than this together. */
const MOST_SOURCE_CHARS = 16_000_000;
const MOST_INTERNED_BYTES = 128 * 1024 * 1024;
/** The least time between two reports of progress. */
const PROGRESS_MS = 100;

interface Kept {
  request: RunRequest;
  /** Whether it has the rules that did not apply. A long run does without until they are asked for. */
  hasAttempts: boolean;
  /** The id of the first of the runs that each replaced the one before. */
  series: number;
  /** Absent if no run can build on this one. */
  footing?: string;
  registry: PassRegistry;
  output: Module;
  recorded: wasm.RecordedRun;
}

export class Service {
  readonly #runs = new Map<number, Kept>();
  readonly #warmUp = new WarmUp();
  /** A worker only ever gets one. */
  #script?: Script;

  constructor(private readonly report: (progress: ReductionProgress) => void) {}

  isSpent(): boolean {
    return bindings().internedBytes() > MOST_INTERNED_BYTES;
  }

  holds(id: number): boolean {
    return this.#runs.has(id);
  }

  /** An older run of the same `series` hands over what still holds, and is then forgotten. */
  async run(id: number, request: RunRequest, series = id, wantsAttempts = false): Promise<PackedTrace> {
    const diagnostics: Diagnostic[] = [];
    const registry = await this.#registryFor(request.script, diagnostics);
    const started = performance.now();
    const footing = footingOf(request);
    const [earlierId, earlier] =
      [...this.#runs].find(
        ([other, kept]) => other < id && kept.series === series && footing && kept.footing === footing,
      ) ?? [];
    this.#makeRoomFor(request.source?.length ?? 0, earlierId);
    // With no pipeline to run, the input can still be asked for.
    const passes = registry ?? new PassRegistry();
    // If the script failed, the source may lack a dialect for that reason alone.
    const isDialectMissing = !registry && /^(DeclarationError|IRDL):/.test(diagnostics[0]?.message ?? "");
    const read = () => (footing ? readForEditing(request, earlier?.recorded) : Module.parse(request.source, request));
    const parse = () => passes.during(read);
    const output = attempt(isDialectMissing ? [] : diagnostics, parse);
    const manager = registry && attempt(diagnostics, () => registry.during(() => PassManager.parse(request.pipeline)));
    if (!output) {
      passes.native.free();
      return withoutSteps(this.#blameScript(diagnostics, passes, []));
    }
    const [plan, host] = passes.during(() =>
      configure(manager ?? new PassManager(), request).prepare(output.operation.scope),
    );
    const spent = manager && earlierId !== undefined ? this.#release(earlierId) : undefined;
    const hasAttempts = wantsAttempts || footing === undefined || Boolean(earlier?.hasAttempts);
    const recorded = passes.during(() => plan.record(output.operation.scope.module, spent, hasAttempts, host));
    const kept = { request, hasAttempts, series, footing: manager && footing, registry: passes, output, recorded };
    this.#runs.set(id, kept);
    if (!manager) return withoutSteps(diagnostics);

    const packed = recorded.trace();
    const { trace } = packed;
    if (!request.script && this.#warmUp.spoiled(trace, spent ? Infinity : performance.now() - started)) {
      this.#release(id).free();
      return this.run(id, request, series, wantsAttempts);
    }
    const isLenient = Boolean(request.allowUnregisteredDialects);
    const warnings = passes.during(() => passes.native.unknownAnchors(request.pipeline, isLenient));
    trace.diagnostics.splice(0, warnings.length, ...warnings);
    trace.diagnostics = this.#blameScript(trace.diagnostics, passes, host.exceptions);
    return packed;
  }

  async registry(script?: string): Promise<Registry> {
    const passes = (await this.#registryFor(script, [])) ?? new PassRegistry();
    return using(passes, registry);
  }

  async checkPipeline(pipeline: string, script?: string): Promise<PipelineCheck> {
    const diagnostics: Diagnostic[] = [];
    const passes = await this.#registryFor(script, diagnostics);
    const check = (passes: PassRegistry) => {
      const manager = attempt(diagnostics, () => PassManager.parse(pipeline));
      if (manager) diagnostics.push(...passes.native.unknownAnchors(pipeline, true));
      return manager?.toString({ defaults: false });
    };
    return { diagnostics, canonical: passes && using(passes, () => check(passes)) };
  }

  /** If the script fails, the built-in passes stand in. */
  async readPipeline(request: Omit<RunRequest, "source">): Promise<PipelineReading> {
    const passes = (await this.#registryFor(request.script, [])) ?? new PassRegistry();
    return using(passes, () =>
      passes.native.readPipeline(request.pipeline, Boolean(request.allowUnregisteredDialects)),
    );
  }

  chainPipelines(pipelines: string[]): string {
    const passes = new PassRegistry();
    return using(passes, () => passes.native.chainPipelines(pipelines));
  }

  readSource(source: string, pipeline: string): SourceReading {
    const passes = new PassRegistry();
    return using(passes, () => passes.native.readSource(source, pipeline));
  }

  /** The results of the first few chunks. */
  async runChunks(request: RunRequest, chunks: TextRange[]): Promise<ChunkResult[]> {
    const diagnostics: Diagnostic[] = [];
    const passes = await this.#registryFor(request.script, diagnostics);
    const run = () => runSomeChunks(configure(PassManager.parse(request.pipeline), request), request, chunks);
    const results = passes && using(passes, () => attempt(diagnostics, run));
    return results ?? chunks.map(() => ({ outcome: "failed", diagnostics }));
  }

  wrapFragment(source: string, allowUnregisteredDialects?: boolean): string | undefined {
    return wrapFragment(source, { allowUnregisteredDialects });
  }

  judgeTest(source: string, output?: string): Judgement[] {
    return bindings().judgeTest(source, output);
  }

  ir(id: number, moment: Moment, view: ViewOptions): IrText {
    return this.#ask(id, (run, host) => run.ir(moment, view.target, view, host));
  }

  diff(id: number, earlier: Moment, later: Moment, view: DiffOptions): IrDiff {
    return this.#ask(id, (run, host) => run.diff(earlier, later, view.target, view, view.mostOps, host));
  }

  rewrites(id: number, step: number, target: number): Rewrite[] {
    return this.#ask(id, (run) => run.rewrites(step, target));
  }

  history(id: number, op: OpId): OpHistory {
    return this.#ask(id, (run) => run.history(op));
  }

  handles(id: number, step: number): ScriptHandle[] {
    return this.#ask(id, (run) => run.handles(step));
  }

  async attempts(id: number, op: OpId, print: PrintOptions): Promise<Attempt[]> {
    const { hasAttempts, request, series } = this.#kept(id);
    if (!hasAttempts) {
      this.#release(id).free();
      await this.run(id, request, series, true);
    }
    return this.#ask(id, (run) => run.attempts(op, print));
  }

  controlFlow(id: number, moment: Moment, target: number): ControlFlowGraph {
    return this.#ask(id, (run, host) => run.controlFlow(moment, target, host));
  }

  dumpTree(id: number, print: PrintOptions): Map<string, string> {
    const files = this.#ask(id, (run, host) => run.dumpTree({ ...print, treePrintingDirPath: "." }, host));
    return new Map(files.map(([path, text]) => [path.replace(/^\.\//, ""), text]));
  }

  scheduleSpace(id: number): Candidate[] {
    const { registry, output } = this.#kept(id);
    return attempt([], () => registry.during(() => scheduleSpace(output))) ?? [];
  }

  passesToLlvm(id: number): Lowering {
    const { registry, output } = this.#kept(id);
    return registry.during(() => passesToLlvm(output));
  }

  isLowered(id: number): boolean {
    return this.#ask(id, (run) => run.isLowered());
  }

  llvmIr(id: number, largeElementsLimit?: number): LlvmIr {
    return this.#ask(id, (run) => run.llvmIr(largeElementsLimit));
  }

  functions(id: number): FunctionInfo[] {
    return this.#ask(id, (run) => run.functions());
  }

  call(id: number, moment: Moment, options: ProgramOptions): CallResult {
    return this.#ask(id, (run, host) => run.call(moment, options, host));
  }

  checkEach(id: number, options: ProgramOptions): CheckedStep[] {
    return this.#ask(id, (run, host) => run.experiment().check(options, host));
  }

  checkScripts(id: number, options: ProgramOptions): CheckedStep[] {
    return this.#ask(id, (run) => run.checkScripts(options));
  }

  checkDumps(input: string, dumps: Dump[], options: ProgramOptions): CheckedStep[] {
    return checkDumps(input, dumps, options);
  }

  reduce(id: number, options: ReduceOptions): Reduction {
    let reported = -Infinity;
    const report = (progress: ReductionProgress) => {
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      this.report(progress);
    };
    return this.#ask(id, (run, host) => run.experiment().reduce(options, options.text, report, host));
  }

  /** A verifier's exception is in no run's list, since a module is also verified outside of one. */
  #blameScript(diagnostics: Diagnostic[], { hookException }: PassRegistry, exceptions: unknown[]): Diagnostic[] {
    const isReported = diagnostics.some(({ message }) => message.includes(" has a verifier that threw "));
    const all = isReported && !exceptions.includes(hookException) ? [...exceptions, hookException] : exceptions;
    return this.#script?.takeBlame(diagnostics, all) ?? diagnostics;
  }

  #kept(id: number): Kept {
    const kept = this.#runs.get(id);
    if (!kept) throw new Error("the source did not parse, so there is no IR");
    // The map's order is that of last use.
    this.#runs.delete(id);
    this.#runs.set(id, kept);
    return kept;
  }

  #ask<T>(id: number, question: (run: wasm.RecordedRun, host: Host) => T): T {
    const { recorded, output, registry } = this.#kept(id);
    return registry.during(() => question(recorded, new Host(output.operation.scope, registry)));
  }

  #makeRoomFor(size: number, replaced: number | undefined): void {
    const others = [...this.#runs].filter(([id]) => id !== replaced);
    let total = others.reduce((sum, [, kept]) => sum + kept.request.source.length, size);
    for (const [index, [id, kept]] of others.entries()) {
      if (others.length - index < MOST_RUNS && total <= MOST_SOURCE_CHARS) return;
      this.#release(id).free();
      total -= kept.request.source.length;
    }
  }

  /** Forgets a run, and gives its record. */
  #release(id: number): wasm.RecordedRun {
    const { recorded, output, registry } = this.#kept(id);
    this.#runs.delete(id);
    output.dispose();
    registry.native.free();
    return recorded;
  }

  /** A registry of the request's own, with what its script registers. Undefined if the script fails. */
  async #registryFor(source: string | undefined, diagnostics: Diagnostic[]): Promise<PassRegistry | undefined> {
    const passes = new PassRegistry();
    if (!source) return passes;
    const script = (this.#script ??= new Script(source));
    try {
      passes.during(await script.load());
      return passes;
    } catch (error) {
      if (isCrash(error)) throw error;
      diagnostics.push(script.diagnose(error));
      passes.native.free();
      return undefined;
    }
  }
}

function configure(manager: PassManager, request: RunRequest): PassManager {
  const { verify = true, threading = true, irPrinting, timing, statistics } = request;
  if (irPrinting) manager.enableIrPrinting(irPrinting);
  if (timing) manager.enableTiming(timing);
  if (statistics) manager.enableStatistics(statistics);
  manager.enableDepartureRemarks(Boolean(request.remarkDepartures));
  return manager.enableVerifier(verify).enableThreading(threading);
}

function using<T>(passes: PassRegistry, action: () => T): T {
  try {
    return passes.during(action);
  } finally {
    passes.native.free();
  }
}

/** Undefined if the user's text is at fault, which `diagnostics` then says. */
function attempt<T>(diagnostics: Diagnostic[], action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    diagnostics.push(...error.diagnostics);
    return undefined;
  }
}

function withoutSteps(diagnostics: Diagnostic[]): PackedTrace {
  const trace: Trace = {
    version: 1,
    succeeded: false,
    diagnostics,
    targets: [],
    executions: [],
    timing: { wall: 0, user: 0, tree: [], list: [], text: { tree: "", list: "" } },
    statistics: { pipeline: [], list: [], text: { pipeline: "", list: "" } },
    analyses: [],
    log: "",
  };
  return { trace, executions: new Float64Array(), changedInside: [] };
}
