// After each fault the same engine must run again.

import type { EngineOptions, RunRequest } from "passlab/engine";
import { expect, test } from "vitest";
import { manyFunctions, OPTIMIZE, useEnginePage } from "./engine-page.js";

const open = useEnginePage();
const sound = { source: manyFunctions(8, 1), pipeline: OPTIMIZE };

function withPass(body: string, then = ""): RunRequest {
  const script = `passlab.registerPass({ argument: "mine" }, (op) => { ${body} });`;
  return { ...sound, script, pipeline: `builtin.module(mine${then})` };
}

/** Gives the failure of `faulty`, having checked that earlier and later runs still answer. */
async function failureAmidRuns(faulty: RunRequest, options: EngineOptions = {}, abortAfter?: number): Promise<string> {
  const page = await open();
  const { failure, texts } = await page.evaluate(
    async ({ sound, faulty, options, abortAfter }) => {
      const engine = new passlab.Engine({ threads: 2, ...options });
      const earlier = await engine.run(sound);
      const texts = [(await earlier.ir("output")).text];
      const controller = new AbortController();
      if (abortAfter) setTimeout(() => controller.abort(), abortAfter);
      const failure = await failureOf(engine.run(faulty, { signal: controller.signal }));
      texts.push((await (await engine.run(sound)).ir("output")).text, (await earlier.ir("output")).text);
      return { failure, texts };
    },
    { sound, faulty, options, abortAfter },
  );
  expect(texts).toEqual(Array(3).fill(expect.stringContaining("func.func @f7")));
  return failure;
}

test("a panic on a pool thread", async () => {
  // Folds rely on valid IR, so with the verifier off this one reads an operand that is not there.
  const breaking = withPass('op.walk("arith.addi", (add) => (add.operands = []))', ",func.func(canonicalize)");
  expect(await failureAmidRuns({ ...breaking, verify: false })).toMatch(/^crash: The engine crashed: panicked at/);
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

test("the download fails", async () => {
  const page = await open();
  await page.context().route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  const engine = await page.evaluateHandle(() => new passlab.Engine());
  const attempt = () => engine.evaluate((engine, request) => failureOf(engine.run(request)), sound);
  expect(await attempt()).toMatch(/^load: .*503/);
  await page.context().unrouteAll();
  expect(await attempt()).toBe("no failure");
});

test("a disposed engine rejects its calls", async () => {
  const page = await open();
  const outcomes = await page.evaluate(async (request) => {
    const engine = new passlab.Engine();
    const underWay = failureOf(engine.run(request));
    engine.dispose();
    return [await underWay, await failureOf(engine.ready())];
  }, sound);
  expect(outcomes).toEqual(Array(2).fill("disposed: The engine was disposed."));
});

test("IR nested as deep as is allowed fits a worker's stack, and deeper IR is refused", async () => {
  const nested = (depth: number) =>
    ["f", "g"]
      .map(
        (name) =>
          `func.func @${name}(%c: i1) {${"scf.if %c {\n".repeat(depth)}cf.assert %c, ""${"}".repeat(depth)}\nreturn }\n`,
      )
      .join("");
  const page = await open();
  const outcomes = await page.evaluate(
    async ({ sources, pipeline }) => {
      const engine = new passlab.Engine({ threads: 2 });
      const [deep, deeper] = [
        await engine.run({ source: sources[0]!, pipeline }),
        await engine.run({ source: sources[1]!, pipeline }),
      ];
      return [
        deep.trace.succeeded,
        (await deep.diff("input", "output")).before.ids.length,
        deeper.trace.diagnostics[0]?.message,
      ];
    },
    { sources: [nested(250), nested(100_000)], pipeline: OPTIMIZE },
  );
  expect(outcomes).toEqual([true, 507, expect.stringContaining("nest")]);
});

test("so do types, attributes, locations, affine expressions and pipelines", async () => {
  const wrap = (open: string, core: string, close: string, depth: number) =>
    open.repeat(depth) + core + close.repeat(depth);
  const requestsAt = (depth: number) => [
    ...[
      `attributes {a.b = ${wrap("tuple<", "i1", ">", depth)}} {}`,
      `attributes {a.b = ${wrap("{a = ", "1", "}", depth)}} {}`,
      `attributes {a.b = affine_map<(i) -> (${wrap("(", "i", " floordiv 2 + i)", depth / 2)})>} {}`,
      `{} loc(${wrap('"name"(', "unknown", ")", depth)})`,
    ].map((rest) => ({ source: `module ${rest}`, pipeline: OPTIMIZE })),
    { source: wrap("module {", "", "}", depth), pipeline: wrap("builtin.module(", "canonicalize", ")", depth) },
  ];
  const page = await open();
  const succeeded = await page.evaluate(
    async (requests) => {
      const [engine, succeeded] = [new passlab.Engine({ threads: 2 }), [] as boolean[]];
      for (const request of requests) {
        const run = await engine.run(request);
        if (run.trace.succeeded) await run.diff("input", "output", { enableDebugInfo: true });
        succeeded.push(run.trace.succeeded);
      }
      return succeeded;
    },
    [...requestsAt(240), ...requestsAt(100_000)],
  );
  expect(succeeded).toEqual([...Array(5).fill(true), ...Array(5).fill(false)]);
});

test("a thousand runs do not grow memory", { timeout: 600_000 }, async () => {
  const page = await open();
  const sizes = await page.evaluate(async ({ source, pipeline }) => {
    // The pool is handed the module's memory, which is how the test gets hold of it.
    let memory: WebAssembly.Memory | undefined;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      memory = message.seat?.memory ?? memory;
      post.call(this, message);
    };
    const [engine, sizes] = [new passlab.Engine({ threads: 2 }), [] as number[]];
    for (let count = 1; count <= 1200; count++) {
      await (await engine.run({ source: `${source}// ${count}`, pipeline })).diff("input", "output");
      if (count === 200 || count === 1200) sizes.push(memory!.buffer.byteLength);
    }
    return sizes;
  }, sound);
  expect(sizes[1]! - sizes[0]!).toBeLessThan(2 ** 20);
});

test("a worker whose attributes fill too much memory is replaced", async () => {
  const page = await open();
  let started = 0;
  page.on("worker", () => started++);
  const succeeded = await page.evaluate(
    async ([hoarding, sound]) => {
      const engine = new passlab.Engine({ threads: 1 });
      return [(await engine.run(hoarding!)).trace.succeeded, (await engine.run(sound!)).trace.succeeded];
    },
    [withPass('passlab.Attribute.from("x".repeat(2e8))'), sound],
  );
  expect([succeeded, started]).toEqual([[true, true], 2]);
});
