// The plain data that the library hands out. Positions are UTF-16 offsets; times are milliseconds.

import type {
  DiagnosticData as Diagnostic,
  IrPrintingOptions,
  PrintOptions,
  ProgramOptions,
  StatisticsMode,
  TextRange,
  TimingMode,
} from "./wasm/types.js";

// What Rust makes or reads is declared there, in crate/wasm. The build writes these from it.
export type {
  AnalysisUse,
  AnswerChange,
  Argument,
  ArrayDatum,
  Attempt,
  CallResult,
  Candidate,
  CheckedStep,
  ControlFlowBlock,
  ControlFlowGraph,
  Costs,
  Datum,
  Departure,
  DiffExtent,
  DiffTotals,
  Execution,
  FunctionInfo,
  HandleConsumer,
  InnerChange,
  IrDiff,
  IrText,
  LlvmIr,
  Lowering,
  Moment,
  OpData as OpInfo,
  OpCause,
  OpEvent,
  OpHistory,
  OpWitness,
  OptionData as OptionInfo,
  OptionType,
  Outcome,
  PassData as PassInfo,
  ProgramStop,
  Reduction,
  ReductionProgress,
  RegistryData as Registry,
  Rewrite,
  ScriptHandle,
  Severity,
  Statistic,
  Statistics,
  StatisticsRow,
  Step,
  Target,
  Timing,
  TimingRow,
  TraceData as Trace,
} from "./wasm/types.js";
export type { Diagnostic, IrPrintingOptions, PrintOptions, ProgramOptions, TextRange };

export interface ReduceOptions extends ProgramOptions {
  /** Keep this text in the output or in a message. By default a changed answer is kept, or else the first error. */
  text?: string;
}

/** The IR after one pass of another compiler: the module, or one function of it. */
export interface Dump {
  pass: string;
  text: string;
}

export interface TimingOptions {
  /** The shape of the report in the log. The default is `tree`. */
  displayMode?: TimingMode;
  /** Give the tree a row for each op that a nested pipeline ran on. */
  perFunction?: boolean;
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

export interface ViewOptions extends PrintOptions {
  /** Show this target alone, and not the whole module. */
  target?: number;
}

export interface DiffOptions extends ViewOptions {
  /** End each side after about so many ops, or later if those show no change. The diff then has an `extent`. */
  mostOps?: number;
}

/** The values of `IrDiff`'s status arrays. */
export const OpStatus = { Same: 0, Added: 1, Removed: 2, Changed: 3, Moved: 4 } as const;
export type OpStatus = (typeof OpStatus)[keyof typeof OpStatus];

export interface PipelineCheck {
  diagnostics: Diagnostic[];
  /** The pipeline in MLIR's spelling. Absent if it does not parse. */
  canonical?: string;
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
  statistics?: StatisticsMode;
}
