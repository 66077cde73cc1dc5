// Warns of anchors that matched no op, which mlir-opt passes over in silence.

import type { Diagnostic, Run, Step } from "passlab/engine";
import { parsePipeline, type PipelineItem } from "./syntax";

export function unmatchedAnchors({ request, trace }: Pick<Run, "request" | "trace">): Diagnostic[] {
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
