// Checks the dumps of an imported log.

import type { CheckedStep, Engine, ProgramOptions } from "passlab/engine";
import type { LoggedStep } from "./read";
import type { Place } from "./places";

/** By the number of the step. */
export async function checkLog(
  log: LoggedStep[],
  engine: Engine,
  options: ProgramOptions,
  signal: AbortSignal,
): Promise<Map<number, CheckedStep>> {
  const dumps = log.map(({ pass, before, after }) => ({ pass, text: after ?? before ?? "" }));
  const [, ...checked] = await engine.checkDumps({ input: earliestModule(log), dumps }, options, { signal });
  return new Map(checked.map((step, key) => [key, withinWhatIsShown(step, log[key])]));
}

/** Where a log opens with dumps of functions, it is made of the first text of each. */
function earliestModule(log: LoggedStep[]): string {
  const functions = new Map<Place, string>();
  for (const { place, before, after } of log) {
    const text = before ?? after ?? "";
    if (!place.isFunction) return functions.size > 0 ? [...functions.values()].join("\n") : text;
    if (!functions.has(place)) functions.set(place, text);
  }
  return [...functions.values()].join("\n");
}

/** A dump that was compared with itself has shown nothing. */
function withinWhatIsShown(step: CheckedStep, logged: LoggedStep | undefined): CheckedStep {
  if (step.verdict !== "holds" || !logged?.caveat) return step;
  return { ...step, verdict: "unchecked", message: `${step.pass}: ${logged.caveat}` };
}
