// The verdicts on the input's `CHECK` and `expected-*` lines, kept current as the user types.

import { computed, effect, signal } from "@preact/signals";
import type { CheckMark, CheckStatus, Judgement, TextRange } from "passlab/engine";
import { isLog } from "../log/dumps";
import type { Session } from "../session";
import { describeError } from "../text/format";
import { Lines } from "../text/lines";
import { canUpdate, withUpdatedChecks } from "./update";

/** The verdict on one line of the input. */
export interface Verdict {
  range: TextRange;
  status: CheckStatus;
  /** Where it matched, or why it did not. */
  detail: string;
}

/** It starts with what is rare in IR, so that a long text is searched quickly. */
const HAS_CHECKS = /\/\/(?<=^\s*\/\/).*\bRUN:.*(filecheck|verify-diagnostics)/im;
/** Where several `RUN:` lines judge one directive, the first of these counts. */
const WEIGHT: CheckStatus[] = ["failed", "notReached", "passed", "unjudged"];
const LONGEST_QUOTE = 160;

export class Checks {
  /** Absent unless the input is a lit test. */
  readonly judged = signal<{ source: string; judgements: Judgement[] }>();
  readonly fault = signal<string>();
  readonly verdicts = computed(() => verdictsOf(this.judged.value?.judgements ?? []));

  constructor(private readonly session: Session) {}

  /** Judges the input whenever a run of it has ended, until the returned function is called. */
  follow(): () => void {
    const source = computed(() => this.session.workspace.value.source);
    const isSettled = computed(
      () => this.session.activity.value === "idle" && this.session.ran.value.source === source.value,
    );
    return effect(() => {
      if (isLog(source.value) || !HAS_CHECKS.test(source.value)) {
        this.judged.value = this.fault.value = undefined;
      } else if (isSettled.value && this.judged.peek()?.source !== source.value) {
        const overtaken = new AbortController();
        // Outside the effect, so that it does not come to depend on all that the request reads.
        queueMicrotask(() => void this.refresh(source.value, overtaken.signal));
        return () => overtaken.abort();
      }
    });
  }

  /** Rewrites the directives of each failing FileCheck, provided that no `RUN:` line is then worse off. */
  async update(): Promise<void> {
    const { session } = this;
    const { source, judgements = [] } = this.judged.value ?? {};
    if (source !== session.workspace.value.source) return;
    try {
      const updated = withUpdatedChecks(source, judgements);
      const after = await this.judge(updated);
      if (source !== session.workspace.value.source) return;
      const fails = ({ status }: Judgement, index: number) =>
        status === "failed" && (canUpdate(judgements[index]) || judgements[index]?.status !== "failed");
      const failing = after.find(fails);
      if (failing)
        throw new Error(`the RUN line at line ${failing.line} would fail. It may share a prefix with another`);
      session.edit({ source: updated });
      session.notice.value = { text: "Updated the checks.", undo: () => session.edit({ source }) };
    } catch (error) {
      session.notice.value = { text: `Could not update the checks: ${describeError(error)}.` };
    }
  }

  private judge(source: string, signal?: AbortSignal): Promise<Judgement[]> {
    return this.session.engine.judgeTest({ source, script: this.session.request().script }, { signal });
  }

  private async refresh(source: string, signal: AbortSignal): Promise<void> {
    try {
      const judgements = await this.judge(source, signal);
      if (signal.aborted) return;
      this.judged.value = { source, judgements };
      this.fault.value = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.judged.value = { source, judgements: [] };
      this.fault.value = describeError(error);
    }
  }
}

function verdictsOf(judgements: Judgement[]): Verdict[] {
  const verdicts = new Map<number, Verdict>();
  for (const { marks, output } of judgements) {
    const lines = new Lines(output);
    for (const mark of marks) {
      const { range, status } = mark;
      const other = verdicts.get(range.to);
      if (other && WEIGHT.indexOf(other.status) <= WEIGHT.indexOf(status)) continue;
      verdicts.set(range.to, { range, status, detail: detailOf(mark, lines) });
    }
  }
  return [...verdicts.values()].sort((a, b) => a.range.from - b.range.from);
}

function detailOf({ status, message = "", output }: CheckMark, lines: Lines): string {
  if (status === "notReached") return "not reached";
  if (status === "unjudged") return `cannot be judged: ${message}`;
  if (!output) return message;
  const line = lines.lineOf(output.from);
  const quote = `output line ${line + 1}: ${lines.at(line).trim().slice(0, LONGEST_QUOTE)}`;
  if (status === "passed") return quote;
  return `${message}; ${message.startsWith("nothing") ? "nearest is" : "see"} ${quote}`;
}
