// A log's steps, as the views of a run take them.

import type { CheckedStep, Engine, Outcome, ProgramOptions } from "passlab/engine";
import type { Alignment, Side } from "../diff/alignment";
import type { StepItem, StepKey, TargetItem, Timeline } from "../timeline";
import { checkLog } from "./check";
import { alignDumps } from "./diff";
import type { Place } from "./places";
import { readLog, type LoggedChange, type LoggedStep } from "./read";

export async function openLog(text: string, signal?: AbortSignal): Promise<LogTimeline> {
  return new LogTimeline(await readLog(text, signal));
}

export class LogTimeline implements Timeline {
  readonly targets: TargetItem[];
  private readonly places: Place[];

  constructor(readonly log: LoggedStep[]) {
    const places = new Set<Place>();
    for (const { place, inside } of log) for (const each of [place, ...inside.keys()]) places.add(each);
    this.places = [...places].filter((place) => place.isFunction);
    const items = new Map<string, TargetItem>();
    this.places.forEach(({ label }, id) => {
      const item = items.get(label) ?? { label, ids: [] };
      item.ids.push(id);
      items.set(label, item);
    });
    this.targets = [...items.values()];
  }

  steps(target: TargetItem | undefined): StepItem[] {
    return this.log.flatMap((step, key): StepItem | [] => {
      const change = this.changeAt(key, target);
      if (!change) return [];
      const { changed, caveat, ops } = change;
      const compared: Outcome | undefined = changed ? "changed" : caveat ? undefined : "unchanged";
      const detail = [step.place.label, step.options].filter(Boolean).join(" ") || undefined;
      const outcome = step.failed ? "failed" : compared;
      const timing = { time: step.time?.wall, timeSharedBy: step.time?.steps };
      return { key, kind: "pass", depth: 0, name: step.pass, detail, outcome, caveat, ops, ...timing };
    });
  }

  diff(key: StepKey, target?: TargetItem): Promise<Alignment> {
    const { before, after } = this.changeAt(Number(key), target) ?? {};
    return alignDumps(before ?? after ?? "", after ?? before ?? "");
  }

  async texts(key: number, target: TargetItem | undefined): Promise<Partial<Record<Side, string>>> {
    return this.changeAt(key, target) ?? {};
  }

  check(engine: Engine, options: ProgramOptions, signal: AbortSignal): Promise<Map<StepKey, CheckedStep>> {
    return checkLog(this.log, engine, options, signal);
  }

  /** Absent if the pass ran neither on the target nor on an op around it. */
  changeAt(key: number, target: TargetItem | undefined): LoggedChange | undefined {
    const step = this.log[key];
    const places = target?.ids.flatMap((id) => this.places[id] ?? []);
    if (!step || !places) return step;
    const changes = places.flatMap((place) => step.inside.get(place) ?? (place === step.place ? step : []));
    const [first, second] = changes;
    if (!first || !second) return first;
    // The function has left one module and appeared in another.
    const ops = { before: first.ops.before || second.ops.before, after: first.ops.after || second.ops.after };
    return { ...first, before: first.before || second.before, after: first.after || second.after, ops };
  }
}
