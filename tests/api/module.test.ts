import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Module, PassManager } from "passlab";
import { expect, test } from "vitest";
import instantiate from "../../web/lib/wasm/passlab.js";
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

test("modules and managers that are never freed do not leak", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { memory } = await instantiate();
  const text = TWO_FUNCTIONS + `\n// ${"-".repeat(200_000)}`;
  const churn = async () => {
    for (let round = 0; round < 50; round++) {
      const module = Module.parse(text);
      // The callback refers to its own manager, which a table of callbacks outside it would keep for ever.
      const manager: PassManager = PassManager.parse("cse").add(() => [manager, module]);
      manager.run(module);
    }
    await setImmediate();
    collect();
    await setImmediate();
    await setImmediate();
  };
  for (let round = 0; round < 3; round++) await churn();
  const settled = memory.buffer.byteLength;
  for (let round = 0; round < 20; round++) await churn();
  expect(memory.buffer.byteLength - settled).toBeLessThan(100 * text.length);
});
