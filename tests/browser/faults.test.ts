// The engine's faults that only a test outside the browser can cause or see. tests/engine has the others.

import type { RunRequest } from "passlab/engine";
import { expect, test } from "vitest";
import { manyFunctions, OPTIMIZE } from "../engine/workload.js";
import { useEnginePage } from "./engine-page.js";

const open = useEnginePage();
const sound = { source: manyFunctions(8, 1), pipeline: OPTIMIZE };

test("the download fails", async () => {
  const page = await open();
  await page.context().route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  const engine = await page.evaluateHandle(() => new passlab.Engine());
  const attempt = () => engine.evaluate((engine, request) => failureOf(engine.run(request)), sound);
  expect(await attempt()).toMatch(/^load: .*503/);
  await page.context().unrouteAll();
  expect(await attempt()).toBe("no failure");
});

/** By how many bytes the engine's memory grows in `runs` runs, after `warmUp` others. */
async function growthOver(request: RunRequest, warmUp: number, runs: number): Promise<number> {
  const page = await open();
  return page.evaluate(
    async ({ request, warmUp, runs }) => {
      // The pool is handed the module's memory, which is how the test gets hold of it.
      const memories: WebAssembly.Memory[] = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.seat) memories.push(message.seat.memory);
        post.call(this, message);
      };
      const engine = new passlab.Engine({ threads: 2 });
      const sizeAfter = async (runs: number) => {
        for (let count = 0; count < runs; count++) {
          await (await engine.run({ ...request, source: `${request.source}// ${count}` })).diff("input", "output");
        }
        if (new Set(memories).size !== 1) throw new Error("the workers were replaced");
        return memories[0]!.buffer.byteLength;
      };
      const settled = await sizeAfter(warmUp);
      return (await sizeAfter(runs)) - settled;
    },
    { request, warmUp, runs },
  );
}

test("a thousand runs do not grow memory", { timeout: 600_000 }, async () => {
  expect(await growthOver(sound, 200, 1000)).toBeLessThan(2 ** 20);
});

test("modules that a script never frees do not leak", async () => {
  const script = 'passlab.Module.parse("// " + "-".repeat(4e6)).body.operations;';
  expect(await growthOver({ ...sound, script }, 1, 200)).toBeLessThan(50 * 4e6);
});

test("a worker whose attributes fill too much memory is replaced", async () => {
  const page = await open();
  let started = 0;
  page.on("worker", () => started++);
  const script = 'passlab.Attribute.from("x".repeat(2e8));';
  const succeeded = await page.evaluate(
    async (request) => {
      const engine = new passlab.Engine({ threads: 1 });
      return [(await engine.run(request)).trace.succeeded, (await engine.run(request)).trace.succeeded];
    },
    { ...sound, script },
  );
  expect([succeeded, started]).toEqual([[true, true], 2]);
});

test("a script sends no request, not even through the script after it", async () => {
  const page = await open();
  const requested: string[] = [];
  page.context().on("request", (request) => requested.push(request.url()));
  const address = JSON.stringify(new URL("reached.js", page.url()));
  const scripts = [
    `fetch(${address})`,
    `import(${address})`,
    `}; export * from ${address}; {`,
    `String.prototype.replace = () => 'imp' + 'ort(${address})'`,
    "Math.sqrt(2)",
  ];
  const succeeded = await page.evaluate(async (scripts) => {
    const engine = new passlab.Engine({ threads: 1 });
    const runs = await Promise.all(scripts.map((script) => engine.run({ source: "", pipeline: "cse", script })));
    await fetch("./last.js");
    return runs.map(({ trace }) => trace.succeeded);
  }, scripts);
  expect(succeeded).toEqual([false, false, false, true, true]);
  expect(requested.filter((url) => /reached|last/.test(url))).toEqual([expect.stringContaining("last.js")]);
});

test("a chunk that never ends does not stop the others", async () => {
  const page = await open();
  const outcomes = await page.evaluate(async () => {
    const source = ["a", "stuck", "b"].map((name) => `func.func private @${name}()\n`).join("// -----\n");
    const script = `passlab.registerPass({ argument: "spin" }, (op) => { while (op.print().includes("@stuck")); });`;
    const engine = new passlab.Engine({ threads: 1, timeout: 3000 });
    const ranges = (await engine.readSource({ source })).chunks.map(({ range }) => range);
    const results = await engine.runChunks({ source, script, pipeline: "spin, symbol-dce" }, ranges);
    return results.map(({ outcome, diagnostics }) => diagnostics[0]?.message ?? outcome);
  });
  expect(outcomes).toEqual(["changed", "The engine was stopped after 3 s.", "changed"]);
});
