// Runs a pipeline as it was typed: as much of it as can run, with diagnostics that point into the typed text.

import type { Diagnostic, Engine, PipelineEntry, PipelineReading, Run, RunRequest, Step } from "passlab/engine";
import { nextTask } from "../../lib/engine/pacer.js";

/** Receiving a longer trace is enough for one task of the page's thread. */
const LONG_TRACE = 20_000;

export interface PipelineRun {
  run: Run;
  reading: PipelineReading;
  diagnostics: Diagnostic[];
}

/** `known` is the reading of the request's pipeline, if the caller has it. */
export async function runTyped(
  engine: Engine,
  request: RunRequest,
  signal: AbortSignal,
  { replaces, known }: { replaces?: Run; known?: PipelineReading } = {},
): Promise<PipelineRun> {
  const reading = known ?? (await engine.readPipeline(request, { signal }));
  const run = await engine.run({ ...request, pipeline: reading.canonical ?? request.pipeline }, { signal, replaces });
  if (run.trace.executions.length > LONG_TRACE) await nextTask();
  signal.throwIfAborted();
  const { root, succeeded, diagnostics } = run.trace;
  // Past a missing pass the items have no steps.
  const isWhole = root && succeeded && reading.missing.length === 0;
  // The passes of a script that failed are not to blame for being missing.
  const hasBadScript = !root && diagnostics.some(({ origin }) => origin === "script");
  return {
    run,
    reading,
    diagnostics: [
      ...(hasBadScript ? [] : reading.diagnostics),
      ...diagnostics.filter(({ origin }) => origin !== "pipeline"),
      ...(isWhole ? unmatchedAnchors(reading.items ?? [], root.name, root.children) : []),
    ],
  };
}

/**
 * mlir-opt passes over these in silence. Adjacent anchors merge in a run, so an item stands for every step of its name
 * at its level.
 */
function unmatchedAnchors(items: PipelineEntry[], parent: string, steps: Step[]): Diagnostic[] {
  return items.flatMap(({ name, enabled, range, children }): Diagnostic[] => {
    const namesakes = steps.filter((step) => step.kind === "pipeline" && step.name === name);
    if (!enabled || !children?.some((child) => child.enabled) || namesakes.length === 0) return [];
    const inner = namesakes.flatMap((step) => step.children);
    if (namesakes.some(({ outcome }) => outcome !== "skipped")) return unmatchedAnchors(children, name, inner);
    const message = `this anchor matched no op: there is no '${name}' directly inside '${parent}'`;
    const place = range ?? children[0]?.range;
    return [{ severity: "warning", origin: "pipeline", message, text: message, range: place, notes: [] }];
  });
}
