import { Module } from "passlab";
import { expect, test } from "vitest";
import "./samples.js";

const NESTS: Record<string, (depth: number) => string> = {
  modules: (depth) => "module {".repeat(depth) + "}".repeat(depth),
  regions: (depth) => "scf.execute_region {".repeat(depth) + "scf.yield }".repeat(depth),
  types: (depth) => `func.func private @f(${"tuple<".repeat(depth)}${">".repeat(depth)})`,
  attributes: (depth) => `module attributes {t.a = ${"[".repeat(depth)}${"]".repeat(depth)}} {}`,
};

test.each(Object.entries(NESTS))("%s nest to the limit without exhausting the stack", (_, nest) => {
  expect(String(Module.parse(nest(250)))).toContain("module");
  expect(() => Module.parse(nest(20_000))).toThrow("nesting is too deep");
});
