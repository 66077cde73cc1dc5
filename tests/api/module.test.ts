import { Module } from "passlab";
import { expect, test } from "vitest";
import { errorOf, first, TWO_FUNCTIONS } from "./samples.js";

test("a module prints as mlir-opt prints it, or with the author's names", () => {
  const module = Module.parse("func.func @f(%x: i32) -> i32 { return %x : i32 }");
  expect(String(module)).toBe("module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n");
  expect(module.print({ keepValueNames: true })).toContain("return %x : i32");
  expect(module.print({ printGenericOpForm: true })).toContain('"func.return"(%arg0) : (i32) -> ()');
  expect(module.print({ enableDebugInfo: true })).toContain('loc("-":1:1)');
});

test("an error's range counts UTF-16 units", () => {
  const text = '// é😀\nfunc.func @f() attributes {a = "😀"} { bad.op }';
  const [{ range, text: rendered } = {}] = errorOf(() => Module.parse(text, { fileName: "a.mlir" })).diagnostics;
  expect(text.slice(range?.from, range?.to)).toBe("bad.op");
  expect(rendered).toMatch(/^a\.mlir:2:\d+: error: /);
});

test("parsing verifies", () => {
  const { diagnostics } = errorOf(() => Module.parse("func.func @f() -> i32 { return }"));
  expect(diagnostics[0]?.message).toContain("'func.return' op has 0 operands");
  expect(diagnostics[0]?.notes[0]?.message).toContain("see current operation");
});

test("unregistered ops must be allowed", () => {
  expect(errorOf(() => Module.parse('"toy.op"() : () -> ()')).message).toContain("unregistered dialect");
  expect(Module.parse('"toy.op"() : () -> ()', { allowUnregisteredDialects: true }).body.operations).toHaveLength(1);
});

test("a clone changes apart from its original", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  const clone = module.clone();
  expect(clone.isEquivalent(module)).toBe(true);
  first(clone, "arith.addi").setAttribute("seen", true);
  expect(clone.isEquivalent(module)).toBe(false);
  expect(module.isEquivalent(Module.parse(TWO_FUNCTIONS.replaceAll("%x", "%other")))).toBe(true);
});

test("the handles of a disposed module throw", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  const add = first(module, "arith.addi");
  module.dispose();
  module.dispose();
  expect(() => add.name).toThrow("disposed");
});
