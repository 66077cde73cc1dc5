// Which module a request is given to.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { wasmFile } from "../../scripts/wasm.js";
import { moduleFor, type Needs } from "../../web/lib/engine/choice.js";
import { core, full } from "../../web/lib/wasm/glue.js";
import { sampleRequest } from "../../web/page/warm-up";

test.each<Needs>([
  {},
  { source: "%0 = arith.addi %a, %b : i32", pipeline: "builtin.module(func.func(canonicalize,cse),inline)" },
  { source: "func.func @transform(%vector: memref<4xf32, affine_map<(i) -> (i)>>)" },
  { source: '"nobody.op"() {text = "a\\0A\\22"} : () -> ()', pipeline: "no-such-pass" },
])("core: %j", (needs) => expect(moduleFor(needs)).resolves.toBe("core"));

test.each<Needs>([
  { source: "affine.for %i = 0 to 4 {}" },
  { source: '"linalg.yield"() : () -> ()' },
  { source: '"\\6cinalg.yield"() : () -> ()' },
  { source: "func.func private @f(!llvm.ptr)" },
  { source: "func.func private @f(!llvm<ptr>)" },
  { source: "func.func private @f(memref<4xvector<4xf32>>)" },
  { source: 'module attributes {llvm.data_layout = ""} {}' },
  { source: "{-# dialect_resources: { llvm: {} } #-}" },
  { pipeline: "expand-strided-metadata" },
  { pipeline: "expand_strided_metadata" },
  { pipeline: "inline{default-pipeline='cse,scf-for-loop-peeling'}" },
  { pipeline: "builtin.module(llvm.func(cse))" },
  { script: "1" },
  { everything: true },
])("full: %j", (needs) => expect(moduleFor(needs)).resolves.toBe("full"));

test.each([
  ["a\nscf.if\nb", "a\naffine.if\nb", "full"],
  ["a\naffi ne.if\nb", "a\naffine.if\nb", "full"],
  ["%vector", "vector", "full"],
  ["a vectors", "a vector", "full"],
  ["a\n%vector = b", "a\n%vector = c", "core"],
])("after %j, %j needs %s", (before, source, name) => expect(moduleFor({ source }, before)).resolves.toBe(name));

test("warming up fetches no more", async () => {
  expect(await moduleFor(sampleRequest(1))).toBe("core");
});

test("a name counts wherever it stands in a source that is searched in pieces", async () => {
  const padding = (length) => "// padding\n".repeat(length / 11);
  expect(await moduleFor({ source: padding(12e6) })).toBe("core");
  for (const before of [4_999_990, 5_000_000, 5_000_020, 12e6]) {
    expect(await moduleFor({ source: `${padding(before)}    linalg.yield\n${padding(100)}` })).toBe("full");
  }
});

/**
 * Each of these matches only beside an op or a type of a higher pack, which the text must then name. A pattern that can
 * apply to the ops of `core` alone belongs in that pack, or the modules would give two results.
 */
const ATTACHED = [
  "pattern arith.addf CanonicalizeContractAdd<mlir::arith::AddFOp>",
  "pattern arith.addi CanonicalizeContractAdd<mlir::arith::AddIOp>",
  "pattern arith.bitcast MergeArithBitcast",
  "pattern memref.dim DimOfCastOp",
  "pattern memref.dim SimplifyDimOfAllocOp",
  "pattern memref.load LoadOfToBuffer",
  "pattern scf.for ForOpTensorCastFolder",
  "pattern scf.forall FoldTensorCastOfOutputIntoForallOp",
];

test("the patterns that higher packs attach to the ops of core are known to need those packs", () => {
  core!.initSync({ module: readFileSync(wasmFile("core")) });
  full.initSync({ module: readFileSync(wasmFile("full")) });
  const inCore = new Set(core!.vocabulary().split("\n"));
  const isOnCoreOp = (line: string) => inCore.has(`dialect ${/^pattern (\w+)\./.exec(line)?.[1]}`);
  const attached = full
    .vocabulary()
    .split("\n")
    .filter((line) => isOnCoreOp(line) && !inCore.has(line));
  expect(attached.sort()).toEqual(ATTACHED);
});
