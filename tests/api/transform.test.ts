import { ApplyRegisteredPassOp, Module, PassManager, registerPass, type Step } from "passlab";
import { expect, test } from "vitest";
import { first, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

function withScript() {
  const module = Module.parse(`
    module attributes {transform.with_named_sequence} {
      ${TWO_FUNCTIONS}
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }`);
  const match = first(module, "transform.structured.match");
  return { module, match, parts: { target: match.result, after: match } };
}

test("the op is built, read and changed through typed accessors", () => {
  const { module, match, parts } = withScript();
  const op = ApplyRegisteredPassOp.create({ ...parts, passName: "cse", options: { "top-down": false } });
  op.passName = "canonicalize";
  op.setOption("max-iterations", 3);
  expect(String(op.operation)).toContain(
    '"canonicalize" with options = {"max-iterations" = 3 : i64, "top-down" = false}',
  );
  op.removeOption("top-down");
  expect(Object.keys(op.options)).toEqual(["max-iterations"]);
  expect([op.getOption("max-iterations")?.value, op.getOption("toString")]).toEqual([3n, undefined]);
  expect(op.target).toBe(match.result);
  expect(op.result.type).toBe("!transform.any_op");
  module.verify();
});

test("the conversion from a plain op is checked", () => {
  const { module, match, parts } = withScript();
  ApplyRegisteredPassOp.create({ ...parts, passName: "cse" });
  expect(ApplyRegisteredPassOp.from(first(module, ApplyRegisteredPassOp.opName)).passName).toBe("cse");
  expect(() => ApplyRegisteredPassOp.from(match)).toThrow(TypeError);
});

test("the interpreter applies built-in and JavaScript passes, which show in the trace", () => {
  const seen: unknown[] = [];
  registerPass({ argument: "note", options: { tag: { type: "string" } } }, (op, pass) =>
    seen.push([symbolOf(op), pass.options.tag]),
  );
  const { module, parts } = withScript();
  const cse = ApplyRegisteredPassOp.create({ ...parts, passName: "cse" });
  ApplyRegisteredPassOp.create({ target: cse.result, passName: "note", options: { tag: "x" }, after: cse.operation });
  const { root } = PassManager.parse("builtin.module(transform-interpreter)").run(module);
  const passes = (step: Step): string[] => [
    ...(step.kind === "pass" ? [step.name] : []),
    ...step.children.flatMap(passes),
  ];
  expect(passes(root!)).toEqual(["transform-interpreter", "cse", "note"]);
  expect(seen).toEqual([
    ["twice", "x"],
    ["same", "x"],
  ]);
  expect(opsNamed(module, "arith.muli")).toHaveLength(1);
});
