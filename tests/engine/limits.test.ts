import type { RunRequest } from "passlab/engine";
import { expect, test } from "vitest";
import { newEngine } from "./samples.js";
import { OPTIMIZE } from "./workload.js";

const wrap = (open: string, core: string, close: string, depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);
const attribute = (text: string) => ({ source: `module attributes {a.b = ${text}} {}` });

const NESTS: Record<string, (depth: number) => Partial<RunRequest>> = {
  regions(depth) {
    const body = wrap("scf.if %c {\n", 'cf.assert %c, ""', "}", depth);
    // Two functions, so that the pool's threads get them.
    return { source: ["f", "g"].map((name) => `func.func @${name}(%c: i1) {${body} return }\n`).join("") };
  },
  types: (depth) => attribute(wrap("tuple<", "i1", ">", depth)),
  attributes: (depth) => attribute(wrap("{a = ", "1", "}", depth)),
  "affine expressions": (depth) => attribute(`affine_map<(i) -> (${wrap("(", "i", " floordiv 2 + i)", depth / 2)})>`),
  locations: (depth) => ({ source: `module {} loc(${wrap('"name"(', "unknown", ")", depth)})` }),
  pipelines: (depth) => ({
    source: wrap("module {", "", "}", depth),
    pipeline: wrap("builtin.module(", "canonicalize", ")", depth),
  }),
};

test.each(Object.entries(NESTS))("%s nest to the limit on a worker's stack, and no further", async (_, nest) => {
  const engine = newEngine();
  const runAt = (depth: number) => engine.run({ source: "", pipeline: OPTIMIZE, ...nest(depth) });
  const deep = await runAt(250);
  expect(deep.trace.diagnostics).toEqual([]);
  expect((await deep.diff("input", "output", { enableDebugInfo: true })).after.text).toContain("module");
  expect((await runAt(100_000)).trace.diagnostics[0]?.message).toMatch(/nest|deep/);
});

test("more functions than memory can hold are refused before they are read", async () => {
  const source = Array.from({ length: 400_001 }, (_, number) => `func.func private @f${number}()\n`).join("");
  const { trace } = await newEngine().run({ source, pipeline: "cse" });
  expect(trace.diagnostics[0].message).toContain(
    "it has 400001 'func.func' ops, and WebAssembly has memory for 400000",
  );
});
