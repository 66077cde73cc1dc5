// What a nested callback sees of the ops around its own.

import { CallGraph, Module, type Operation, PassManager } from "passlab";
import { expect, test } from "vitest";
import { first, onFunctions, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

function view(op: Operation) {
  const names = (order: "pre" | "post") => {
    const names: string[] = [];
    op.walk(({ name }) => names.push(name), { order });
    return names;
  };
  op.verify();
  return { text: String(op), pre: names("pre"), post: names("post") };
}

test("the module prints, walks and verifies whole in a pass, a pattern and a hook", () => {
  const module = Module.parse(`module @inner { ${TWO_FUNCTIONS} } func.func private @other()`);
  const expected = view(module.operation);
  const seen = new Map<string, unknown[]>();
  const look = (where: string) => void seen.set(where, [...(seen.get(where) ?? []), view(module.operation)]);
  const manager = new PassManager("builtin.module").addInstrumentation({
    afterPass: (_, op) => op.name === "func.func" && look("hook"),
  });
  const functions = manager.nest("builtin.module").nest("func.func");
  functions.add((_, pass) => {
    look("pass");
    pass.applyPatterns([{ name: "look", opName: "func.return", rewrite: () => look("pattern") }]);
  });
  manager.run(module);
  expect(Object.fromEntries(seen)).toEqual({
    pass: [expected, expected],
    pattern: [expected, expected],
    hook: [expected, expected],
  });
});

test("it shows the pass's changes so far, and its walk gives handles that can be changed", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  onFunctions((op) => {
    if (symbolOf(op) !== "twice") return;
    const [product] = opsNamed(module, "arith.muli");
    expect(product).toBe(first(op, "arith.muli"));
    product!.setAttribute("marked", true);
    expect(String(module)).toContain("{marked = true}");
    product!.operands = [];
    expect(() => module.verify()).toThrow("expected 2 operands");
    product!.operands = first(op, "arith.addi").operands[1]!.definingOp!.operands;
  }).run(module);
  expect(String(module)).toContain("{marked = true}");
});

test("a cached call graph still holds the function that the pass runs on", () => {
  const module = Module.parse("func.func @leaf() { return } func.func @main() { call @leaf() : () -> () return }");
  const seen: unknown[] = [];
  const manager = new PassManager().add((_, pass) => (pass.getAnalysis(CallGraph), pass.markAllAnalysesPreserved()));
  manager.nest("func.func").add((_, pass) => {
    seen.push(pass.getCachedParentAnalysis(CallGraph)?.components().flat().map(symbolOf).join());
  });
  manager.run(module);
  expect(seen).toEqual(["leaf,main", "leaf,main"]);
});
