import type { Registry } from "passlab/engine";
import { expect, test } from "vitest";
import { findKey } from "../../web/lib/engine/key-finder.js";
import { completeScript } from "../../web/views/editor/script-offers.js";

const registry = { passes: [], pipelines: [], ops: [{ name: "arith.addi", description: "" }] } as unknown as Registry;
const offered = (typed: string) => completeScript(typed, registry, false)?.offers.map(({ label }) => label) ?? [];

test.each([
  ["passlab.", "registerDialect", "replaceWith"],
  ["const { Type, Bui", "Builder", "operands"],
  ["Attribute.de", "dense", "definingOp"],
  ["op.operands[0].de", "definingOp", "dense"],
  ["(_, pass) => pass.app", "applyConversion", "registerPass"],
  ["passlab.registerDialect({ name: 'a',\n  ty", "types", "traits"],
  ["registerDialect({ ops: { add: { format: '`{`', // }\n tr", "traits", "types"],
  ["registerDialect({ ops: { add: { results: { sum: { sa", "sameAs", "default"],
  ['registerDialect({ ops: { add: { traits: ["pure", "co', "commutative", "format"],
  ["pass.applyConversion({ patterns: [{ op", "opName", "illegal"],
  ["b.op`ari", "arith.addi", "operands"],
  ["b.op`%a = arith.constant 1 : i8\n  %b = arith.a", "arith.addi", "operands"],
  ["b.op`arith.addi ${x.ty", "type", "arith.addi"],
  ['op.walk("arith.', "arith.addi", "operands"],
])("after %j the script editor offers %s, and not %s", (typed, wanted, unwanted) => {
  expect(offered(typed)).toContain(wanted);
  expect(offered(typed)).not.toContain(unwanted);
});

test.each(["// passlab.", "1.", "const tot", 'log("the en', "b.op`arith.addi %a, ar", "op.operands", "f(..."])(
  "after %j it offers nothing",
  (typed) => expect(offered(typed)).toEqual([]),
);

const SCRIPT = `const shared = () => ({
  format: "add: {",
});
passlab.registerDialect({
  name: "add", // ops
  ops: {
    mul: { traits: ["pure"], operands: { add: "i32" } },
    add: {
      ...shared(),
      traits: [
        "pure",
      ],
    },
  },
});`;

test.each([
  ["name", 5],
  ["ops.add", 8],
  ["ops.add.traits.pure", 11],
  ["ops.add.format", 2],
  ["ops.mul.operands.add", 7],
  ["ops.add.results", 8],
])("the key %s of a declaration is on line %d", (path, line) => {
  const offset = findKey(SCRIPT, SCRIPT.indexOf("registerDialect"), path.split("."));
  expect(SCRIPT.slice(0, offset).split("\n")).toHaveLength(line);
});
