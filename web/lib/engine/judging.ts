// What comes of running a lit test.

import type { TextRange } from "../types.js";

/** `notReached`: FileCheck stops before it, at another failure. `unjudged`: it needs something that passlab lacks. */
export type CheckStatus = "passed" | "failed" | "notReached" | "unjudged";

/** What came of a `CHECK` or an `expected-*`. A diagnostic that nothing expects also makes one, on its line. */
export interface CheckMark {
  /** In the test. */
  range: TextRange;
  status: CheckStatus;
  message?: string;
  /** The part of `Judgement.output` that it matched, or that came nearest. */
  output?: TextRange;
}

/** What came of one command of a `RUN:` line. */
export interface Judgement {
  /** Where the `RUN:` line starts, counted from 1. */
  line: number;
  /** It is `unjudged` also if only some chunks are, and the others pass. */
  status: CheckStatus;
  /** Why it is not judged, or why it fails where no mark says so. */
  message?: string;
  marks: CheckMark[];
  /** Those that FileCheck was given, if it is in the command. */
  prefixes: string[];
  /** What FileCheck read. */
  output: string;
  /** Whether the tools ahead of FileCheck did all that they were asked. */
  isOutputWhole: boolean;
}
