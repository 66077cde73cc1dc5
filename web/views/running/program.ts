// How the user wants the program to be run, and what the check of each step has found.

import { batch, computed, effect, signal } from "@preact/signals";
import type { CheckedStep, OpId, ProgramOptions } from "passlab/engine";
import type { Session } from "../session";
import { describeError } from "../text/format";
import type { StepKey, Timeline } from "../timeline";

const DEFAULT_CACHE_BYTES = 32 * 1024;
/** The engine serves one call at a time, and the listing is to get its answer first. */
const PAUSE_MS = 100;

interface Finding {
  timeline: Timeline;
  options: ProgramOptions;
  steps?: Map<StepKey, CheckedStep>;
  error?: string;
}

export class Program {
  /** Off until the user asks, since checking needs the full module. */
  readonly isChecked = signal(false);
  /** Absent parts take their defaults. */
  readonly call = signal<{ entry?: string; arguments?: string }>({});
  readonly cacheBytes = signal(DEFAULT_CACHE_BYTES);
  readonly options = computed((): ProgramOptions => ({ ...this.call.value, cacheBytes: this.cacheBytes.value }));
  /** How often each op ran in the call that the Run tab shows. */
  readonly counts = signal<{ timeline: Timeline; step: StepKey; byOp: Map<OpId, number>; most: number }>();
  private readonly latest = signal<Finding>();
  /** Absent while the check is off or under way. */
  readonly finding = computed(() => {
    const latest = this.latest.value;
    const isCurrent = latest?.timeline === this.session.timeline.value && latest?.options === this.options.value;
    return this.isChecked.value && isCurrent ? latest : undefined;
  });
  /** The first step that changed the answer, or else the first that was not checked. */
  readonly worst = computed(() => {
    const steps = [...(this.finding.value?.steps?.values() ?? [])];
    return steps.find(({ verdict }) => verdict === "changed") ?? steps.find(({ verdict }) => verdict === "unchecked");
  });

  constructor(private readonly session: Session) {}

  forget(): void {
    batch(() => {
      this.call.value = {};
      this.cacheBytes.value = DEFAULT_CACHE_BYTES;
    });
  }

  /** Checks each new timeline while the check is on, until the function that this returns is called. */
  watch(): () => void {
    return effect(() => {
      const timeline = this.session.timeline.value;
      const options = this.options.value;
      // A newer text must not wait for the check of an older one.
      const isBusy = this.session.activity.value !== "idle";
      if (!timeline || !this.isChecked.value || isBusy || this.finding.value) return;
      const overtaken = new AbortController();
      const timer = setTimeout(() => void this.check(timeline, options, overtaken.signal), PAUSE_MS);
      return () => {
        clearTimeout(timer);
        overtaken.abort();
      };
    });
  }

  private async check(timeline: Timeline, options: ProgramOptions, signal: AbortSignal): Promise<void> {
    try {
      const steps = await timeline.check(this.session.engine, options, signal);
      this.latest.value = { timeline, options, steps };
    } catch (error) {
      if (!signal.aborted) this.latest.value = { timeline, options, error: describeError(error) };
    }
  }
}
