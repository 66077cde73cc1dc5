// Programs that "Lower to LLVM" takes all the way, and the value that each then gives under MLIR's runner.

import { spawnSync } from "node:child_process";
import { applyToClone, init, Module, passesToLlvm } from "passlab";
import { expect, test } from "vitest";
import { findProgram } from "../../scripts/command.js";

await init({ threads: 1 });
const runner = findProgram("mlir-runner-22");

const PROGRAMS: [name: string, value: number, body: string][] = [
  [
    "affine loops over a view",
    3 * 2.5,
    `%m = memref.alloc() : memref<8xf32>
     %x = arith.constant 2.5 : f32
     affine.for %i = 0 to 8 { affine.store %x, %m[%i] : memref<8xf32> }
     %v = memref.subview %m[1] [3] [2] : memref<8xf32> to memref<3xf32, strided<[2], offset: 1>>
     %zero = arith.constant 0.0 : f32
     %r = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> f32 {
       %e = affine.load %v[%i] : memref<3xf32, strided<[2], offset: 1>>
       %next = arith.addf %sum, %e : f32
       affine.yield %next : f32
     }`,
  ],
  [
    "math, index and a branch",
    Math.sqrt(16),
    `%a = index.constant 7
     %b = index.constant 2
     %q = index.ceildivs %a, %b
     %more = index.cmp sgt(%q, %b)
     %x = arith.constant 16.0 : f32
     %r = scf.if %more -> f32 {
       %root = math.sqrt %x : f32
       scf.yield %root : f32
     } else {
       scf.yield %x : f32
     }`,
  ],
  [
    "a matmul of tensors",
    3 * 2 + 4 * 4,
    `%a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
     %zero = arith.constant 0.0 : f32
     %empty = tensor.empty() : tensor<2x2xf32>
     %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
     %p = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
     %one = arith.constant 1 : index
     %r = tensor.extract %p[%one, %one] : tensor<2x2xf32>`,
  ],
];

test.each(PROGRAMS)("%s goes all the way, and no pass is idle", (_, value, body) => {
  let module = Module.parse(`func.func @main() -> f32 {\n${body}\nreturn %r : f32\n}`);
  const { passes, remaining } = passesToLlvm(module);
  expect(remaining).toEqual([]);
  for (const pass of passes) {
    const lowered = applyToClone(`builtin.module(${pass})`, module);
    expect(lowered.isEquivalent(module), pass).toBe(false);
    module = lowered;
  }
  expect(passesToLlvm(module)).toEqual({ passes: [], remaining: [] });
  if (!runner) return;
  const { stdout, stderr } = spawnSync(runner, ["-e", "main"], { input: module.print(), encoding: "utf8" });
  expect([stderr, Number(stdout)]).toEqual(["", value]);
});

test("a pass that fails ends the list, so that a run shows its error", () => {
  const text = 'func.func @f(%t: tensor<2xf32>) {\n  "toy.use"(%t) : (tensor<2xf32>) -> ()\n  return\n}';
  const { passes, remaining } = passesToLlvm(Module.parse(text, { allowUnregisteredDialects: true }));
  expect(passes).toEqual([expect.stringMatching(/^one-shot-bufferize/)]);
  expect(remaining).toContain("toy.use");
});
