// The plain data that the library hands out. Positions are UTF-16 offsets; times are milliseconds.

/** The half-open range `[from, to)` of a text. */
export interface TextRange {
  from: number;
  to: number;
}

export type Severity = "error" | "warning" | "remark" | "note";

export interface Diagnostic {
  severity: Severity;
  message: string;
  /** The text that `range` points into. */
  origin: "source" | "pipeline" | "script";
  /** Absent where the location is unknown, or names another file. */
  range?: TextRange;
  notes: Diagnostic[];
  /** As mlir-opt writes it: position, message, source line, caret and notes. */
  text: string;
}

export interface PrintOptions {
  printGenericOpForm?: boolean;
  enableDebugInfo?: boolean;
  largeElementsLimit?: number;
  largeResourceLimit?: number;
  /** Print the names that the author gave to values, where mlir-opt would number them. */
  keepValueNames?: boolean;
}

export interface TimingOptions {
  /** The shape of the report in the log. The default is `tree`. */
  displayMode?: "tree" | "list";
  /** Give the tree a row for each op that a nested pipeline ran on. */
  perFunction?: boolean;
}

export interface IrPrintingOptions extends PrintOptions {
  printBeforeAll?: boolean;
  /** On by default. */
  printAfterAll?: boolean;
  /** Print the whole module, and not only the op that the pass ran on. */
  printModuleScope?: boolean;
  /** Print after a pass only if it changed the IR. */
  printAfterChange?: boolean;
  /** Print after a pass only if it failed. */
  printAfterFailure?: boolean;
  /** Put each dump in a file of its own under this folder, and not in the log. */
  treePrintingDirPath?: string;
}

export interface ParseOptions {
  allowUnregisteredDialects?: boolean;
  /** The name that locations and diagnostics give to the text. */
  fileName?: string;
  /** Read this part alone. Locations stay those in the whole text. */
  chunk?: TextRange;
}

/** An op's identity: it is the same at every step of one run. */
export type OpId = number;

export type Outcome = "changed" | "unchanged" | "failed" | "skipped";

/** A node of the pipeline: a pass, or a pipeline nested under an anchor op. */
export interface Step {
  /** The step's place in a preorder walk of the pipeline as it was written. Dynamic steps are numbered after those. */
  id: number;
  /**
   * Whether a pass ran it as a part of its own work, as `inline` does. It is then among that pass's children, once for
   * each time that it came back to the same op.
   */
  dynamic: boolean;
  kind: "pass" | "pipeline";
  /** A pass's argument (`cse`), or a pipeline's anchor (`func.func`, `any`). */
  name: string;
  /** The step in pipeline syntax, with its options. */
  spec: string;
  /** `skipped`: it never ran, since its anchor matched no op or an earlier pass failed. */
  outcome: Outcome;
  /** Ops, nested ones too, summed over the step's targets. */
  opsBefore: number;
  opsAfter: number;
  /** Summed over the step's targets. */
  time: number;
  /** The time of the thread that spent most on it, as in the timing report. Older stored traces lack it. */
  wall?: number;
  children: Step[];
}

/** An op that passes ran on, such as the module or a function. An engine's trace lists every other function too. */
export interface Target {
  /** The index in `Trace.targets`. */
  id: number;
  opName: string;
  symbol?: string;
  /** In an engine's trace, the nearest target around it. */
  parent?: number;
  /** In an engine's trace, whether it can be called, which a module or a global cannot. */
  isFunction?: boolean;
}

/** One pass on one target. */
export interface Execution {
  step: number;
  target: number;
  outcome: Exclude<Outcome, "skipped">;
  opsBefore: number;
  opsAfter: number;
  /** The thread that ran it, counted from 0. */
  worker: number;
  /** From the start of the run. */
  start: number;
  time: number;
  /** In an engine's trace, where the target holds others: those that the pass changed, made or erased. */
  changedInside?: InnerChange[];
}

/** What a pass did to a target inside its own. One that does not exist has no ops. */
export interface InnerChange {
  target: number;
  opsBefore: number;
  opsAfter: number;
}

export interface TimingRow {
  name: string;
  /** Elapsed time. */
  wall: number;
  /** Time summed over threads. */
  user: number;
  children: TimingRow[];
}

export interface Timing {
  wall: number;
  user: number;
  tree: TimingRow[];
  /** One row per name, slowest first, without children. */
  list: TimingRow[];
  /** Both reports as mlir-opt writes them. */
  text: { tree: string; list: string };
}

export interface Statistic {
  name: string;
  description: string;
  value: number;
}

/** A pass with its counters, or a nested pipeline with its passes. */
export interface StatisticsRow {
  name: string;
  statistics: Statistic[];
  children: StatisticsRow[];
}

export interface Statistics {
  pipeline: StatisticsRow[];
  list: StatisticsRow[];
  /** Both reports as mlir-opt writes them. */
  text: { pipeline: string; list: string };
}

/** What one pass did with one analysis, summed over its targets. */
export interface AnalysisUse {
  step: number;
  analysis: string;
  computed: number;
  reused: number;
  invalidated: number;
}

/** A place where a pass gave another result than mlir-opt on purpose, since that one would be wrong. */
export interface Departure {
  /** As docs/differences.md lists it. */
  name: string;
  /** What mlir-opt does, and when that is wrong. */
  reference: string;
  step: number;
  /** The innermost target around the op. */
  target: number;
  /** The op's place in the source. */
  range?: TextRange;
}

/** What happened in one run of a pipeline. */
export interface Trace {
  /** The version of this format, for traces that are stored. */
  version: 1;
  succeeded: boolean;
  diagnostics: Diagnostic[];
  /** The outermost pipeline. Absent if the source or the pipeline did not parse. */
  root?: Step;
  targets: Target[];
  /** In the order in which one thread would run them. */
  executions: Execution[];
  timing: Timing;
  statistics: Statistics;
  analyses: AnalysisUse[];
  /** Empty unless the run remarks on departures. Older stored traces lack it. */
  departures?: Departure[];
  /** What mlir-opt would write beside the IR: dumps, the reports that are enabled, and the text of passes. */
  log: string;
}

/**
 * A moment of a run. A step counts as done when it has run on all of its targets.
 * With `rewrites`, it is the moment at which that many of `Run.rewrites(before, target)` are applied.
 */
export type Moment = "input" | "output" | { before: number; rewrites?: number } | { after: number };

export interface ViewOptions extends PrintOptions {
  /** Show this target alone, and not the whole module. */
  target?: number;
}

/** Printed IR. The arrays have one entry per op, in the order of the text. */
export interface IrText {
  text: string;
  ids: Float64Array;
  /** Where each op starts and ends in `text`, regions included. */
  from: Uint32Array;
  to: Uint32Array;
}

/** The values of `IrDiff`'s status arrays. */
export const OpStatus = { Same: 0, Added: 1, Removed: 2, Changed: 3, Moved: 4 } as const;
export type OpStatus = (typeof OpStatus)[keyof typeof OpStatus];

/**
 * Two moments compared by op identity. An op is `Changed` when its own name, operands, successors,
 * attributes or types differ; neither renumbering nor a change inside its regions counts.
 */
export interface IrDiff {
  before: IrText & { status: Uint8Array };
  after: IrText & { status: Uint8Array };
}

/** One application of a pattern or a fold, or another step of a pass. */
export interface Rewrite {
  kind: "pattern" | "fold" | "erase" | "step";
  name: string;
  created: OpId[];
  changed: OpId[];
  erased: OpId[];
}

export interface OpEvent {
  kind: "created" | "changed" | "moved" | "erased";
  step: number;
  /** The pattern or fold that did it, where the pass works by rewrites. */
  rewrite?: string;
}

/** Where an op came from, and what became of it. */
export interface OpHistory {
  opName: string;
  /** The place in the input that its location names. */
  source?: TextRange;
  events: OpEvent[];
}

/** A fold or a pattern that a pass tried on an op, once or several times. */
export interface Attempt {
  step: number;
  kind: "pattern" | "fold";
  name: string;
  /** Whether it applied at any of those times. */
  applied: boolean;
  /** Why it did not apply the last time, where the rule says so. */
  reason?: string;
}

export interface ControlFlowBlock {
  label: string;
  /** The names of its ops. */
  ops: string[];
  /** Indices into `ControlFlowGraph.blocks`. */
  successors: number[];
  /** When each successor is taken, such as `true` or a case's value. Empty where that is not known. */
  edgeLabels: string[];
}

/** The blocks of a target's first region; the entry comes first. */
export interface ControlFlowGraph {
  blocks: ControlFlowBlock[];
}

export type OptionType = "integer" | "float" | "bool" | "string" | "enum" | "pipeline";

export interface OptionInfo {
  name: string;
  description: string;
  type: OptionType;
  list: boolean;
  required: boolean;
  /** In pipeline syntax. Absent if the option is required, or unset by default. */
  default?: string;
  /** The values of an enum. */
  choices: string[];
}

export interface PassInfo {
  /** The name in a pipeline, such as `cse`. */
  argument: string;
  /** The name in reports, such as `CSE`. */
  name: string;
  description: string;
  /** The op that it must run on, if any. */
  opName?: string;
  options: OptionInfo[];
  statistics: { name: string; description: string }[];
}

export interface OpInfo {
  name: string;
  description: string;
  /** Whether a pipeline can be nested under it. */
  isAnchor: boolean;
}

export interface Registry {
  passes: PassInfo[];
  /** Names that stand for several passes. */
  pipelines: { name: string; description: string; pipeline: string }[];
  ops: OpInfo[];
}

export interface PipelineCheck {
  diagnostics: Diagnostic[];
  /** The pipeline in MLIR's spelling. Absent if it does not parse. */
  canonical?: string;
}

/** An instance of a pass that would change the module without error. */
export interface Candidate {
  /** The pass's argument. */
  pass: string;
  /** Pipeline text to append to the module's pipeline, nested under its anchor if it needs one. */
  spec: string;
  opsBefore: number;
  opsAfter: number;
}

/** The way from a module to the llvm dialect. */
export interface Lowering {
  /** Text to append to the module's pipeline, an item each. If a pass fails on the way, it is the last. */
  passes: string[];
  /** The names of the ops of other dialects that are left after those passes. */
  remaining: string[];
}

export interface RunRequest extends ParseOptions {
  source: string;
  pipeline: string;
  /**
   * JavaScript that runs in the worker first, as the body of a function with the library in scope as
   * `passlab`. The passes that it registers can be named in `pipeline`, for this request only.
   */
  script?: string;
  /** Verify after each pass. On by default. */
  verify?: boolean;
  /** Spread sibling ops over the pool, if there is one. On by default. */
  threading?: boolean;
  /** Remark on each departure from mlir-opt, and list it in `trace.departures`. */
  remarkDepartures?: boolean;
  /** Dumps for `trace.log`, as `PassManager.enableIrPrinting` asks for them. `Run.dumpTree` gives the tree. */
  irPrinting?: Omit<IrPrintingOptions, "treePrintingDirPath">;
  /** Ends `trace.log` with the timing report. */
  timing?: TimingOptions;
  /** Ends `trace.log` with the statistics report. */
  statistics?: "pipeline" | "list";
}
