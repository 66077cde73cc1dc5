// What an export must say, because mlir-opt will not do the same as the run on screen.

import type { Diagnostic, PipelineReading } from "passlab/engine";

export function isDeparture({ severity, message }: Diagnostic): boolean {
  return severity === "remark" && message.startsWith("departs from mlir-opt (");
}

export function caveatsOf({ missing: [missing], notInMlir }: PipelineReading, diagnostics: Diagnostic[]): string[] {
  const remarks = diagnostics.filter(isDeparture);
  return [
    ...(missing ? [`The pipeline stops before ${missing.name}, which passlab lacks.`] : []),
    ...(notInMlir.length > 0 ? [`mlir-opt lacks ${notInMlir.join(", ")}, so it refuses this pipeline.`] : []),
    ...new Set(remarks.map(({ message }) => `mlir-opt gives another output, since passlab ${message}.`)),
  ];
}
