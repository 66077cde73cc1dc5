import { applyToClone, Module, registerPass, scheduleSpace } from "passlab";
import { expect, test } from "vitest";
import { opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

test("a pipeline applies to a clone", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  expect(opsNamed(applyToClone("cse", module), "arith.muli")).toHaveLength(1);
  expect(opsNamed(module, "arith.muli")).toHaveLength(2);
});

test("the schedule space holds the passes that would change the module", () => {
  const module = Module.parse(TWO_FUNCTIONS);
  const candidates = scheduleSpace(module);
  expect(candidates).toContainEqual({ pass: "cse", spec: "cse", opsBefore: 9, opsAfter: 8 });
  expect(candidates.map(({ pass }) => pass)).not.toContain("symbol-dce");
  expect(scheduleSpace(applyToClone("cse", module), "cse")).toEqual([]);
  expect(() => scheduleSpace(module, "cze")).toThrow("did you mean 'cse'");
});

test("a pass enumerates its own instances, and those that fail or do nothing drop out", () => {
  registerPass(
    {
      argument: "drop",
      options: { symbol: { type: "string", required: true } },
      schedules: (module) =>
        [...opsNamed(module, "func.func").map(symbolOf), "absent"].map((name) => ({ symbol: String(name) })),
    },
    (op, pass) => {
      if (pass.options.symbol === "twice") pass.signalPassFailure();
      op.walk("func.func", (func) => symbolOf(func) === pass.options.symbol && func.erase());
    },
  );
  expect(scheduleSpace(Module.parse(TWO_FUNCTIONS), "drop").map(({ spec }) => spec)).toEqual(["drop{symbol=same}"]);
});
