// From a pipeline as it was typed to the one that runs, and from that run's diagnostics back to the typed text.

import type { Diagnostic, Run, Step } from "passlab/engine";
import { ROOT_ANCHOR, ROOT_ANCHORS } from "./edits";
import { blankDisabled, parsePipeline, type PipelineItem } from "./syntax";

const OPENING = `${ROOT_ANCHOR}(`;

/** A lone `func.func(cse)` would ask the engine for a function at the top, where there is always a module. */
export function pipelineToRun(typed: string): string {
  const pipeline = blankDisabled(typed);
  const [first, second] = parsePipeline(pipeline) ?? [];
  return first?.children && !second && !ROOT_ANCHORS.includes(first.name) ? `${OPENING}${pipeline})` : pipeline;
}

export function diagnosticsOf(run: Pick<Run, "request" | "trace">, typed: string): Diagnostic[] {
  const shift = run.request.pipeline.length > typed.length ? OPENING.length : 0;
  const place = (offset: number) => Math.max(0, offset - shift);
  const locate = ({ range, notes, ...rest }: Diagnostic): Diagnostic => ({
    ...rest,
    range: range && rest.origin === "pipeline" ? { from: place(range.from), to: place(range.to) } : range,
    notes: notes.map(locate),
  });
  return [...run.trace.diagnostics, ...unmatchedAnchors(run)].map(locate);
}

/** mlir-opt passes over these in silence. */
function unmatchedAnchors({ request, trace }: Pick<Run, "request" | "trace">): Diagnostic[] {
  const items = parsePipeline(request.pipeline);
  if (!items || !trace.root || !trace.succeeded) return [];
  const [first] = items;
  const isRooted = items.length === 1 && first?.name === trace.root.name;
  return unmatchedAmong(isRooted ? (first.children ?? []) : items, trace.root.name, trace.root.children);
}

/** Adjacent anchors merge in a run, so an item stands for every step of its name at its level. */
function unmatchedAmong(items: PipelineItem[], parent: string, steps: Step[]): Diagnostic[] {
  return items.flatMap(({ name, from, children }): Diagnostic[] => {
    const namesakes = steps.filter((step) => step.kind === "pipeline" && step.name === name);
    if (!children?.length || namesakes.length === 0) return [];
    if (namesakes.some(({ outcome }) => outcome !== "skipped")) {
      return unmatchedAmong(
        children,
        name,
        namesakes.flatMap((step) => step.children),
      );
    }
    const message = `this anchor matched no op: there is no '${name}' directly inside '${parent}'`;
    const range = { from, to: from + name.length };
    return [{ severity: "warning", origin: "pipeline", message, text: message, range, notes: [] }];
  });
}
