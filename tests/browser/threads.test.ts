import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { nativeTool } from "../../scripts/native.js";
import { manyFunctions, OPTIMIZE } from "../engine/workload.js";
import { useEnginePage } from "./engine-page.js";

describe("on a cross-origin isolated page", () => {
  const open = useEnginePage();

  test("two workers give the bytes that one thread and passlab-opt give", { timeout: 600_000 }, async () => {
    const source = process.env.PASSLAB_INPUT
      ? readFileSync(process.env.PASSLAB_INPUT, "utf8")
      : manyFunctions(1000, 10);
    const page = await open();
    const runWith = (threads: number) =>
      page.evaluate(
        async ({ threads, request }) => {
          const engine = new passlab.Engine({ threads, timeout: Infinity });
          const run = await engine.run(request);
          const { executions, statistics, succeeded } = run.trace;
          const steps = executions
            .map(({ step, target, outcome, opsAfter }) => [step, target, outcome, opsAfter])
            .join();
          const [output, middle] = [await run.ir("output"), await run.ir({ after: 3 })];
          engine.dispose();
          const workers = new Set(executions.map(({ worker }) => worker)).size;
          const same = { steps, statistics, output: output.text, middle: middle.text, ids: middle.ids.join() };
          return { succeeded, workers, same };
        },
        { threads, request: { source, pipeline: OPTIMIZE } },
      );
    const [two, one] = [await runWith(2), await runWith(1)];
    const native = execFileSync(nativeTool(), [`--pass-pipeline=${OPTIMIZE}`], { input: source, maxBuffer: Infinity });

    expect([two.succeeded, two.workers, one.workers]).toEqual([true, 2, 1]);
    // Booleans, since a difference between texts of this size takes minutes to show.
    expect(JSON.stringify(two.same) === JSON.stringify(one.same)).toBe(true);
    expect(`${two.same.output}\n` === String(native)).toBe(true);
    expect(two.same.output.length).toBeLessThan(source.length);
  });
});

describe("on a page with no headers", () => {
  const open = useEnginePage({ headers: {} });

  test("the engine runs on one thread", async () => {
    const page = await open();
    const outcome = await page.evaluate(
      async (request) => {
        const engine = new passlab.Engine({ threads: 4 });
        return [await engine.ready(), (await engine.run(request)).trace.succeeded];
      },
      { source: manyFunctions(3, 1), pipeline: OPTIMIZE },
    );
    expect(outcome).toEqual([{ threads: 1 }, true]);
  });
});
