import * as passlab from "passlab";
import { type Conversion, type ConversionPattern, Module, PassManager, Type } from "passlab";
import { describe, expect, test } from "vitest";
import script from "../../web/page/examples/polynomials.js?raw";
import source from "../../web/page/examples/polynomials.mlir?raw";
import { errorOf, first, onFunctions, opsNamed } from "./samples.js";

const CONTROL = `
func.func private @declared(i16) -> i16
func.func @twice(%x: i16) -> i16 {
  %y = arith.addi %x, %x : i16
  return %y : i16
}
func.func @f(%x: i16, %n: index, %c: i1) -> i16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %looped = scf.for %i = %c0 to %n step %c1 iter_args(%y = %x) -> i16 {
    %next = func.call @twice(%y) : (i16) -> i16
    %chosen = scf.if %c -> i16 { scf.yield %next : i16 } else { scf.yield %y : i16 }
    scf.yield %chosen : i16
  }
  cf.cond_br %c, ^exit(%looped : i16), ^exit(%x : i16)
^exit(%result: i16):
  return %result : i16
}`;

const widenAdd: ConversionPattern = {
  name: "WidenAdd",
  opName: "arith.addi",
  rewrite: (op, b, operands) => op.replaceWith(b.op`arith.addi ${operands} : i32`),
};

const WIDENING: Conversion = {
  convertType: (type) => type.equals("i16") && "i32",
  legalIf: { "arith.addi": (op) => op.operands[0]?.type !== "i16" },
  patterns: [widenAdd],
};

function convert(module: Module, conversion: Partial<Conversion>): void {
  new PassManager().add((_, pass) => pass.applyConversion({ ...WIDENING, ...conversion })).run(module);
}

describe("a conversion", () => {
  test("takes functions, calls, loops and branches to the new types", () => {
    const module = Module.parse(CONTROL);
    convert(module, {});
    expect(String(module)).toBe(String(Module.parse(CONTROL.replaceAll("i16", "i32"))));
  });

  test("joins old and new types by casts", () => {
    const module = Module.parse(CONTROL);
    convert(module, { retype: [] });
    expect(first(module, "arith.addi").result.type).toBe("i32");
    expect(opsNamed(module, "builtin.unrealized_conversion_cast")).toHaveLength(2);
  });

  test("converts the ops that a pattern makes, and those that it changes in place", () => {
    const module = Module.parse("func.func @f(%x: i8) -> i8 { %y = arith.ori %x, %x {old} : i8  return %y : i8 }");
    first(module, "arith.ori").setOperand(
      1,
      new passlab.Builder({ start: first(module, "arith.ori").block! }).value`arith.constant 3 : i8`,
    );
    convert(module, {
      legalIf: { "arith.xori": (op) => op.getAttribute("seen") },
      patterns: [
        { opName: "arith.ori", rewrite: (op, b, operands) => op.replaceWith(b.op`arith.xori ${operands} : i8`) },
        { opName: "arith.xori", rewrite: (op) => op.setAttribute("seen", true) },
      ],
    });
    expect(String(first(module, "arith.xori"))).toContain("{seen = true}");
  });

  test("lowers an op with a region by moving its ops", () => {
    passlab.registerDialect({
      name: "again",
      ops: {
        times: {
          operands: { count: "index", start: "i16" },
          results: { end: "i16" },
          regions: { body: "one" },
          format: "$count `from` $start $body attr-dict",
        },
        next: { operands: { value: "i16" }, traits: ["terminator"], format: "$value attr-dict" },
      },
    });
    const module = Module.parse(`func.func @f(%n: index, %x: i16) -> i16 {
      %end = again.times %n from %x { ^body(%y: i16): %z = arith.addi %y, %y : i16  again.next %z }
      return %end : i16
    }`);
    const times: ConversionPattern["rewrite"] = (op, b, [count, start]) => {
      const loop = b.op`
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        scf.for %i = %zero to ${count!} step %one iter_args(%y = ${start!}) -> i32 { scf.yield %y : i32 }`;
      const [old, body] = [op, loop].map(({ regions }) => regions[0]!.blocks[0]!);
      body!.terminator!.erase();
      old!.operations.forEach((inner) => inner.moveTo({ end: body! }));
      old!.arguments[0]!.replaceAllUsesWith(body!.arguments[1]!);
      op.replaceWith(loop);
    };
    convert(module, {
      legalIf: { "arith.addi": (op) => op.result.type !== "i16" },
      patterns: [
        widenAdd,
        { opName: "again.times", rewrite: times },
        { opName: "again.next", rewrite: (op, b, [value]) => op.replaceWith(b.op`scf.yield ${value!} : i32`) },
      ],
    });
    expect(module.call("f", [3, 10_000]).results).toEqual([80_000]);
  });

  const failing = (rewrite: ConversionPattern["rewrite"]) => ({ patterns: [{ ...widenAdd, rewrite }] });

  test.each<[string, Partial<Conversion>]>([
    ["patterns tried: WidenAdd", failing(() => "no")],
    ["threw SyntaxError", failing(() => JSON.parse("{"))],
    ["has 1 results, but 0 values replace them", failing((op) => op.erase())],
    ["op operand #0 must be", failing((op, b, [x]) => op.replaceWith(b.op`arith.addf ${x!}, ${x!} : i32`))],
    ["failed to legalize operation 'arith.constant'", { full: true }],
    ["Unable", { convertType: () => Type.from("no type") }],
    ["'arit' is neither a dialect nor an op", { illegal: ["arit"] }],
    ["a conversion has no 'target'", { target: [] } as object],
  ])("fails with %s, and changes nothing", (message, conversion) => {
    const module = Module.parse(CONTROL);
    expect(errorOf(() => convert(module, conversion)).message).toContain(message);
    expect(module.isEquivalent(Module.parse(CONTROL))).toBe(true);
  });

  test("cannot change the signature of the function that it runs on", () => {
    const manager = onFunctions((_, pass) => pass.applyConversion(WIDENING));
    expect(errorOf(() => manager.run(Module.parse(CONTROL))).message).toContain("must run on the op around it");
  });
});

describe("the example of polynomials", () => {
  Function("passlab", script)(passlab);
  const manager = PassManager.parse("inline,canonicalize,lower-poly,canonicalize");

  test("has at most 150 lines", () => {
    expect(script.trimEnd().split("\n").length).toBeLessThanOrEqual(150);
  });

  test("folds the square, and factors the sum", () => {
    const module = passlab.applyToClone("inline,canonicalize", Module.parse(source));
    expect(String(first(module, "poly.constant"))).toBe("%0 = poly.constant [1, 2, 1, 0] : !poly.poly<4 of i32>");
    expect(opsNamed(module, "poly.mul")).toHaveLength(1);
  });

  test("has the same value before and after it is lowered", () => {
    const module = Module.parse(source);
    expect(module.call("at", [[2, 3, 0, 0], 10]).results).toEqual([4896]);
    expect(manager.checkEach(module).map(({ verdict }) => verdict)).toEqual(Array(5).fill("holds"));
    manager.run(module);
    expect(String(module)).not.toContain("poly");
    expect(opsNamed(module, "scf.for")).toHaveLength(3);
    expect(module.call("at", [[2, 3, 0, 0], 10]).results).toEqual([4896]);
  });
});
