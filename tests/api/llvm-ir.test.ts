// LLVM IR from a module.

import { init, MLIRError, Module, PassManager } from "passlab";
import { expect, test } from "vitest";

await init();

const TWICE = "func.func @twice(%x: i8) -> i8 {\n  %y = arith.addi %x, %x : i8\n  return %y : i8\n}";

test("a lowered module gives LLVM IR", () => {
  const module = Module.parse(TWICE);
  PassManager.parse("convert-to-llvm").run(module);
  expect(module.toLlvmIr()).toContain("define i8 @twice(i8 %0) {\n  %2 = add i8 %0, %0\n  ret i8 %2\n}\n");
});

test("an op of another dialect is an error at that op", () => {
  const module = Module.parse(TWICE);
  PassManager.parse("convert-func-to-llvm").run(module);
  expect(() => module.toLlvmIr()).toThrow(MLIRError);
  expect(() => module.toLlvmIr()).toThrow(/2:8: .*cannot be converted to LLVM IR.*arith\.addi/);
});
