import { ApplyRegisteredPassOp, Module, PassManager, registerPass, type Step } from "passlab";
import { expect, test } from "vitest";
import { errorOf, first, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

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

function interpret(sequences: string) {
  const module = Module.parse(`module attributes {transform.with_named_sequence} { ${TWO_FUNCTIONS} ${sequences} }`);
  return { module, trace: PassManager.parse("builtin.module(transform-interpreter)").run(module) };
}

const OP = "!transform.any_op";
const main = (body: string) => `transform.named_sequence @__transform_main(%root: ${OP}) {
  %products = transform.structured.match ops{["arith.muli"]} in %root : (${OP}) -> ${OP}
  %owners = transform.get_parent_op %products {deduplicate} : (${OP}) -> ${OP}
  ${body}
  transform.yield
}`;

test("sequences include and loop over each other", () => {
  const tidy = `transform.named_sequence @tidy(%op: ${OP} {transform.readonly}) {
    transform.apply_cse to %op : ${OP}
    transform.apply_dce to %op : ${OP}
    transform.print %op {name = "tidied"} : ${OP}
    transform.yield
  }`;
  const loop = `transform.foreach %owners : ${OP} {
    ^each(%owner: ${OP}):
      transform.include @tidy failures(propagate) (%owner) : (${OP}) -> ()
  }`;
  const { module, trace } = interpret(tidy + main(loop));
  expect(opsNamed(module, "arith.muli")).toHaveLength(1);
  expect(trace.log).toMatch(/IR printer: tidied.*func.func @twice/s);
});

test.each(["%owners", "%products"])("%s is consumed, and its use names the consumer", (handle) => {
  const script = main(`%new = transform.apply_registered_pass "cse" to %owners : (${OP}) -> ${OP}
    transform.print %new : ${OP}
    transform.print ${handle} : ${OP}`);
  const [error] = errorOf(() => interpret(script)).diagnostics;
  expect(error?.message).toContain("invalidated");
  expect(error?.text).toMatch(/note: invalidated by this transform op.*\n.*apply_registered_pass "cse"/);
});

test("options in a string are read, and printed as a dictionary", () => {
  const apply = `transform.apply_registered_pass "canonicalize" to %owners {options = "top-down=false"} : (${OP}) -> ${OP}`;
  const { module } = interpret(main(apply));
  expect(String(first(module, ApplyRegisteredPassOp.opName))).toContain('with options = {"top-down" = false}');
});

test("options are replaced and removed whole, with the parameters that they refer to", () => {
  const PARAM = "!transform.any_param";
  const module = Module.parse(
    `module attributes {transform.with_named_sequence} { ${main(`
    %p = transform.param.constant 2 -> ${PARAM}
    %q = transform.param.constant 9 -> ${PARAM}
    %r = transform.apply_registered_pass "canonicalize" with options = {a = %p, b = [1, %q]} to %owners
      : (${OP}, ${PARAM}, ${PARAM}) -> ${OP}`)} }`,
  );
  const op = ApplyRegisteredPassOp.from(first(module, ApplyRegisteredPassOp.opName));
  const [target, , q] = op.operation.operands;
  op.setOptions({ c: op.getOption("b")!, d: true });
  module.verify();
  expect(op.operation.operands.map((value) => [target, q].indexOf(value))).toEqual([0, 1]);
  expect(String(op.operation)).toContain('{"c" = [1 : i64, %3], "d" = true}');
  op.removeOptions();
  module.verify();
  expect([op.options, op.operation.operands.length]).toEqual([{}, 1]);
});
