import type { Outcome, Step } from "passlab/engine";
import { expect, test } from "vitest";
import { WarmUp } from "../../web/lib/engine/warm-up";

function step(name: string, outcome: Outcome, time: number, children: Step[] = []): Step {
  return { id: 0, dynamic: false, kind: "pass", name, spec: name, outcome, opsBefore: 1, opsAfter: 1, time, children };
}

test("a short run is timed again if it is the first to use a pass, and only then", () => {
  const warmUp = new WarmUp();
  const spoiled = (name: string, outcome: Outcome, time = 11) =>
    warmUp.spoiled({ root: step("any", "changed", time, [step(name, outcome, time)]) }, time);
  expect([spoiled("cse", "changed"), spoiled("cse", "changed")]).toEqual([true, false]);
  expect([spoiled("sccp", "skipped"), spoiled("sccp", "unchanged"), spoiled("sccp", "changed")]).toEqual([
    false,
    true,
    true,
  ]);
  expect([spoiled("inline", "changed", 5000), spoiled("inline", "changed")]).toEqual([false, false]);
});
