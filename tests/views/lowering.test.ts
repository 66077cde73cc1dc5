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
    "a matmul and a sum of tensors",
    3 * 2 + 4 * 4 + 4,
    `%a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
     %zero = arith.constant 0.0 : f32
     %empty = tensor.empty() : tensor<2x2xf32>
     %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
     %p = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
     %one = arith.constant 1 : index
     %sum = arith.addf %p, %a : tensor<2x2xf32>
     %r = tensor.extract %sum[%one, %one] : tensor<2x2xf32>`,
  ],
  [
    "a masked reduction of vectors, read from a buffer",
    2 * 3 * 1.5,
    `%m = memref.alloca() : memref<2x4xf32>
     %x = arith.constant 1.5 : f32
     linalg.fill ins(%x : f32) outs(%m : memref<2x4xf32>)
     %c0 = arith.constant 0 : index
     %zero = arith.constant 0.0 : f32
     %v = vector.transfer_read %m[%c0, %c0], %zero : memref<2x4xf32>, vector<2x4xf32>
     %mask = vector.constant_mask [2, 3] : vector<2x4xi1>
     %r = vector.mask %mask { vector.multi_reduction <add>, %v, %zero [0, 1] : vector<2x4xf32> to f32 }
         : vector<2x4xi1> -> f32`,
  ],
  [
    "a layer of a tosa network",
    Math.min(6, 1 * 2 + 2 * 4) + Math.max(0, 1 * 1 - 2 * 3),
    `%x = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
     %w = "tosa.const"() <{values = dense<[[[1.0, 2.0], [-3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
     %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
     %shape = tosa.const_shape {values = dense<[1, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
     %row = tosa.reshape %x, %shape : (tensor<2xf32>, !tosa.shape<3>) -> tensor<1x1x2xf32>
     %y = tosa.matmul %row, %w, %zp, %zp
         : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32>
     %relu = tosa.clamp %y {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
     %sum = tosa.reduce_sum %relu {axis = 2 : i32} : (tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
     %c0 = arith.constant 0 : index
     %r = tensor.extract %sum[%c0, %c0, %c0] : tensor<1x1x1xf32>`,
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
