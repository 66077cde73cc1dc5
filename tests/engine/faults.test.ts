// After each fault the same engine must run again.

import type { EngineOptions, RunRequest } from "passlab/engine";
import { expect, test } from "vitest";
import { failureOf, newEngine, scriptWith } from "./samples.js";
import { manyFunctions, OPTIMIZE } from "./workload.js";

const sound = { source: manyFunctions(8, 1), pipeline: OPTIMIZE };

function withPass(body: string, then = ""): RunRequest {
  return { ...sound, script: scriptWith(body), pipeline: `builtin.module(mine${then})` };
}

/** Gives the failure of `faulty`, having checked that earlier and later runs still answer. */
async function failureAmidRuns(faulty: RunRequest, options?: EngineOptions, abortAfter?: number): Promise<string> {
  const engine = newEngine(options);
  // With the same script, so that only the fault is a reason for new workers.
  const request = { ...sound, script: faulty.script };
  const earlier = await engine.run(request);
  const { text } = await earlier.ir("output");
  const controller = new AbortController();
  if (abortAfter) setTimeout(() => controller.abort(), abortAfter);
  const failure = await failureOf(engine.run(faulty, { signal: controller.signal }));
  const later = await engine.run(request);
  expect(text).toContain("func.func @f7");
  expect([(await later.ir("output")).text, (await earlier.ir("output")).text]).toEqual([text, text]);
  return failure;
}

test("a panic on a pool thread", async () => {
  // Folds rely on valid IR, so with the verifier off this one reads an operand that is not there.
  const breaking = withPass('op.walk("arith.addi", (add) => (add.operands = []))', ",func.func(canonicalize)");
  expect(await failureAmidRuns({ ...breaking, verify: false })).toMatch(
    /^crash: The engine crashed: panicked.*operand/s,
  );
});

test("memory runs out", async () => {
  const hoarding = withPass(
    'for (const kept = [], text = "// " + "x".repeat(2e8); ; ) kept.push(passlab.Module.parse(text));',
  );
  expect(await failureAmidRuns(hoarding)).toMatch(/^crash: .*out of memory/);
});

test("an endless pass meets the watchdog", async () => {
  expect(await failureAmidRuns(withPass("for (;;);"), { timeout: 5000 })).toBe(
    "timeout: The engine was stopped after 5 s.",
  );
});

test("a script that keeps the worker busy after its run is done", async () => {
  const spinning = withPass("(function spin() { Promise.resolve().then(spin); })()");
  expect(await failureAmidRuns(spinning, { timeout: 5000 })).toBe("no failure");
});

test("a cancel in mid-run", async () => {
  expect(await failureAmidRuns(withPass("for (;;);"), {}, 300)).toMatch(/^AbortError/);
});

test("a pass that recurses without end only fails", async () => {
  expect(await failureAmidRuns(withPass("(function deeper() { deeper(); })()"))).toBe("no failure");
});

test("a disposed engine rejects its calls", async () => {
  const engine = newEngine();
  const underWay = failureOf(engine.run(sound));
  engine.dispose();
  expect([await underWay, await failureOf(engine.ready())]).toEqual(
    Array(2).fill("disposed: The engine was disposed."),
  );
});
