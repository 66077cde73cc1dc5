import type { ReductionProgress } from "passlab/engine";
import { expect, test } from "vitest";
import script from "../../web/page/examples/halving.js?raw";
import source from "../../web/page/examples/halving.mlir?raw";
import { failureOf, newEngine } from "./samples.js";

test("a function is called at any step, by the type that it had in the input", async () => {
  const run = await newEngine().run({
    source: "func.func @f(%m: memref<2xf32>) -> f32 { %x = affine.load %m[1] : memref<2xf32> return %x : f32 }",
    pipeline: "lower-affine,convert-to-llvm",
  });
  for (const moment of ["input", { after: 1 }, "output"] as const) {
    const { results, opCounts } = await run.call(moment, { arguments: [Float32Array.of(1, 2.5)] });
    const { ids } = await run.ir(moment);
    expect(results).toEqual([2.5]);
    expect(opCounts.filter(([op]) => !ids.includes(op))).toEqual([]);
    expect(opCounts.length).toBeGreaterThan(1);
  }
});

test("endless recursion stops the call, and not the worker", async () => {
  const run = await newEngine().run({ source: "func.func @f() { call @f() : () -> () return }", pipeline: "cse" });
  expect((await run.call("input")).stop?.diagnostic.message).toMatch(/nest more than \d{3,} deep/);
});

test("a script's pass is checked and reduced, with progress", async () => {
  const run = await newEngine().run({ source, script, pipeline: "builtin.module(func.func(cse,my-pass))" });
  expect((await run.checkEach()).at(-1)?.change?.rule).toBe("ShiftForDivide");

  const controller = new AbortController();
  const cancelled = run.reduce({}, { signal: controller.signal, onProgress: () => controller.abort() });
  expect(await failureOf(cancelled)).toMatch(/^AbortError/);

  const heard: ReductionProgress[] = [];
  const { before, after } = await run.reduce({}, { onProgress: (progress) => heard.push(progress) });
  expect(heard[0]).toEqual(before);
  expect(after).toMatchObject({ ops: 4, passes: 1 });
});
