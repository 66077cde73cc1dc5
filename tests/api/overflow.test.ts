// A recursion without end fails its callback, and harms nothing else.

import { type AnalysisManager, Attribute, Module, type Operation, type PassCallback, PassManager } from "passlab";
import { expect, test } from "vitest";
import { errorOf, onFunctions, TWO_FUNCTIONS } from "./samples.js";

function endlessly(action: () => unknown): number {
  action();
  return endlessly(action) + 1;
}

class Circular {
  constructor(_: Operation, analyses: AnalysisManager) {
    analyses.getAnalysis(Circular);
  }
}

function walkAgain(op: Operation): void {
  op.walk(walkAgain);
}

const runAgain: PassCallback = () => new PassManager().add(runAgain).run(Module.parse(""));

test.each<[string, PassCallback]>([
  ["computing", () => endlessly(() => 0)],
  ["reading", (op) => endlessly(() => op.name)],
  ["printing", (op) => endlessly(() => String(op))],
  ["changing", (op) => endlessly(() => op.removeAttribute("absent"))],
  ["making attributes", () => endlessly(() => Attribute.parse("[1, [2]]").value)],
  ["walking", walkAgain],
  ["analysing", (_, pass) => pass.getAnalysis(Circular)],
  ["in a pattern", (_, pass) => pass.applyPatterns([{ name: "endless", rewrite: (op) => endlessly(() => op.name) }])],
  ["running pass managers", runAgain],
])("a pass overflows the stack while %s", (_, callback) => {
  const module = Module.parse(TWO_FUNCTIONS);
  const text = String(module);
  expect(errorOf(() => onFunctions(callback).run(module)).message).toMatch(/call stack size|too much recursion/);
  expect(String(module)).toBe(text);
  expect(PassManager.parse("cse").run(module).succeeded).toBe(true);
  module.dispose();
  expect(() => String(module)).toThrow("disposed");
});

test("a hook does, and so does code outside any run", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  const manager = PassManager.parse("cse").addInstrumentation({ beforePass: (_, op) => endlessly(() => op.name) });
  expect(errorOf(() => manager.run(module)).message).toContain("beforePass threw");
  expect(() => endlessly(() => module.operation.name)).toThrow(/call stack size|too much recursion/);
  expect(PassManager.parse("cse").run(module).succeeded).toBe(true);
});
