import {
  Attribute,
  DeclarationError,
  type DialectDefinition,
  Module,
  type OpDefinition,
  type Operation,
  PassManager,
  registerDialect,
  registry,
  Type,
} from "passlab";
import { describe, expect, test } from "vitest";
import { errorOf, first, opsNamed } from "./samples.js";

const UNARY: OpDefinition = {
  operands: { input: "i32" },
  results: { result: "i32" },
  format: "$input attr-dict",
};

registerDialect({
  name: "plain",
  enums: { side: ["left", "right"] },
  attributes: { range: { parameters: { low: "i64", high: "i64" }, format: "`<` $low `to` $high `>`" } },
  types: { box: { parameters: { element: { is: "type", of: "float" }, sizes: "integers" } }, token: {} },
  ops: {
    flip: { ...UNARY, description: "Flips.", traits: ["pure", "involution"] },
    opaque: UNARY,
    load: {
      operands: { from: { is: "memref", of: ["f32", "f64"] } },
      results: { result: { elementOf: "from" } },
      effects: { read: "from" },
      format: "$from attr-dict `:` type($from)",
    },
    mix: {
      operands: { some: { is: "index", variadic: true }, other: { is: "!plain.box", optional: true } },
      properties: {
        side: { is: "#plain.side", default: "left" },
        range: { is: "#plain.range", optional: true },
        scale: { is: "f32", default: 1, max: 2 },
        quick: "unit",
      },
      format:
        "`[` $some `]` (`and` $other^ `:` type($other))? oilist(`on` $side | `in` $range | `quick` $quick) attr-dict",
    },
    repeat: {
      regions: { body: "one" },
      traits: ["loop", "recursiveEffects"],
      terminator: "plain.end",
      format: "$body attr-dict",
    },
    end: { traits: ["terminator", "pure"], parents: ["plain.repeat"], format: "attr-dict" },
  },
});

function after(pipeline: string, text: string): Module {
  const module = Module.parse(text);
  PassManager.parse(pipeline).run(module);
  return module;
}

const inFunction = (body: string) => `func.func @f(%x: i32, %m: memref<f32>) -> i32 {\n${body}\n}`;
const count = (module: Module, name: string) => opsNamed(module, name).length;

describe("a declared dialect", () => {
  test("prints as it was written, also after the generic form", () => {
    const text = `module {
  func.func private @g(!plain.token) attributes {r = #plain.range<1 to 2>, s = #plain<side right>}
  func.func @f(%arg0: index, %arg1: !plain.box<f32, [2, 3]>) {
    plain.mix[%arg0, %arg0] and %arg1 : !plain.box<f32, [2, 3]> on right in <-1 to 5> quick {scale = 2.000000e+00 : f32}
    plain.repeat {
      plain.mix[]
    }
    return
  }
}
`;
    const generic = Module.parse(text).print({ printGenericOpForm: true });
    expect(generic).toContain("operandSegmentSizes = array<i32: 2, 1>");
    expect(String(Module.parse(generic))).toBe(text);
    const mix = first(Module.parse(text), "plain.mix");
    expect([mix.valuesNamed("some").length, mix.attributes.range?.parameters]).toEqual([2, { low: -1, high: 5 }]);
  });

  test("is in the registry", () => {
    expect(registry().ops.find(({ name }) => name === "plain.flip")?.description).toBe("Flips.");
  });

  test.each([
    ['%r = "plain.flip"(%m) : (memref<f32>) -> i32', "operand #0 must be i32, but got 'memref<f32>'"],
    ['%r = "plain.load"(%m) : (memref<f32>) -> f64', "the type of 'result' is the element type of 'from'"],
    ['%r = "plain.load"(%x) : (i32) -> f64', "must be ranked or unranked memref of f32 or f64 values"],
    ["plain.mix [] {scale = 3.0 : f32}", "f32 attribute whose maximum value is 2"],
    ["plain.mix [] on top", "to be one of: left, right"],
    ["plain.mix [] {t = !plain.box<i8, []>}", "parameter 'element' failed to satisfy constraint"],
    ["scf.execute_region { plain.end }", "expects parent op 'plain.repeat'"],
    ["plain.flop %x", "did you mean 'plain.flip'"],
  ])("refuses %s", (op, message) => {
    expect(errorOf(() => Module.parse(inFunction(`${op}\nreturn %x : i32`))).message).toContain(message);
  });

  test("is folded, merged and erased by its traits and effects alone", () => {
    const text = inFunction(`
      %a = plain.flip %x
      %b = plain.flip %a
      %c = plain.opaque %b
      %d = plain.opaque %b
      %early = plain.load %m : memref<f32>
      %same = plain.load %m : memref<f32>
      memref.store %same, %m[] : memref<f32>
      %late = plain.load %m : memref<f32>
      %sum = arith.addf %early, %late : f32
      memref.store %sum, %m[] : memref<f32>
      return %x : i32`);
    const module = after("canonicalize,cse", text);
    expect(["flip", "opaque", "load"].map((name) => count(module, `plain.${name}`))).toEqual([0, 2, 2]);
  });

  test("is inlined, and hoisted out of its own loops", () => {
    const text = `func.func private @g(%x: i32) -> i32 { %y = plain.flip %x  return %y : i32 }
      ${inFunction("plain.repeat { %y = func.call @g(%x) : (i32) -> i32  %z = plain.opaque %y }  return %x : i32")}`;
    const module = after("inline,loop-invariant-code-motion", text);
    const parents = ["plain.flip", "plain.opaque"].map((name) => first(module, name).parent?.name);
    expect([count(module, "func.call"), ...parents]).toEqual([0, "func.func", "plain.repeat"]);
  });
});

describe("a dialect's functions", () => {
  let serial = 0;
  /** A module whose one op is defined with these keys. */
  function moduleWith(op: OpDefinition, body = "%y = D.op %x  return %y : i32"): Module {
    const name = `own${serial++}`;
    registerDialect({ name, ops: { op: { ...UNARY, traits: ["pure"], ...op } } });
    return Module.parse(`func.func @f(%x: i32) -> i32 { ${body.replaceAll("D.", `${name}.`)} }`);
  }
  const run = (module: Module) => void PassManager.parse("canonicalize").run(module);

  test("a verifier gives the error", () => {
    expect(errorOf(() => moduleWith({ verify: () => "is odd" })).message).toMatch(/'own\d+.op' op is odd/);
    expect(errorOf(() => moduleWith({ verify: () => false })).message).toContain("fails its verifier");
    const erasing = { verify: (op: Operation) => op.setAttribute("a", 1) };
    expect(errorOf(() => moduleWith(erasing)).message).toContain("threw Error: this callback may only read the IR");
  });

  test("a fold serves canonicalize and sccp", () => {
    const folds = {
      twice: (op: Operation) => op.operands[0]!.constant && 2n * BigInt(String(op.operands[0]!.constant.value)),
    };
    const body = "%c = arith.constant 4 : i32  %a = D.op %c  %b = D.op %a  return %b : i32";
    for (const pass of ["canonicalize", "sccp"]) {
      const module = moduleWith({ folds }, body);
      PassManager.parse(pass).run(module);
      expect(first(module, "func.return").operands[0]?.constant?.value).toBe(16n);
    }
  });

  test.each<[string, NonNullable<OpDefinition["folds"]>[string], string]>([
    ["throws", () => JSON.parse("{") as number, "threw SyntaxError"],
    ["gives another type", () => Attribute.integer(1, "i8"), "no constant op makes a value of 'i32' from 1 : i8"],
    ["gives too many values", () => [1, 2], "it gave 2 values for 1 results"],
  ])("a fold that %s fails the pass", (_, wrong, message) => {
    const module = moduleWith({ folds: { wrong } });
    const before = String(module);
    const error = errorOf(() => run(module));
    expect(error.message).toContain("fold 'wrong' of");
    expect(error.message).toContain(message);
    expect(String(module)).toBe(before);
  });

  test.each(["folds", "patterns"])("checking and reducing see that one of the %s throws", (kind) => {
    const module = moduleWith({ evaluate: (_, x) => x, [kind]: { wrong: () => JSON.parse("{") } });
    const manager = PassManager.parse("cse,canonicalize");
    const steps = manager.checkEach(module);
    expect(steps.map(({ verdict }) => verdict)).toEqual(["holds", "holds", "unchecked"]);
    expect(steps[2]?.message).toContain("fail");
    expect(manager.reduce(module).pipeline).toMatch(/^(?!.*cse).*canonicalize/);
  });

  test("a pattern rewrites, and can be turned off by its name", () => {
    const patterns: OpDefinition["patterns"] = {
      Double: (op, b) => op.replaceWith(b.op`arith.addi ${op.operands[0]!}, ${op.operands[0]!} : i32`),
    };
    const module = moduleWith({ patterns });
    PassManager.parse("canonicalize{disable-patterns=Double}").run(module);
    expect(count(module, "arith.addi")).toBe(0);
    run(module);
    expect(module.call("f", [21]).results).toEqual([42]);
  });

  test("a pattern that leaves invalid IR fails the pass, and loses nothing", () => {
    const module = moduleWith({ patterns: { Wrong: (op, b) => op.replaceWith(b.op`arith.constant 1.0 : f32`) } });
    const before = String(module);
    expect(errorOf(() => run(module)).message).toMatch(/pattern 'Wrong' of 'own\d+.op' left this op invalid/);
    expect(String(module)).toBe(before);
    expect(() => run(moduleWith({ folds: { none: () => undefined } }))).not.toThrow();
  });

  test("a handle does not outlast its function", () => {
    let kept: Operation | undefined;
    moduleWith({ verify: (op) => void (kept = op) });
    expect(() => kept?.name).toThrow("stale handle");
  });

  test("evaluate gives results, prints, and stops the program if it throws", () => {
    expect(moduleWith({ evaluate: (_, x) => -Number(x) }).call("f", [3]).results).toEqual([-3]);
    const printing = moduleWith(
      { results: {}, traits: [], evaluate: (_, x) => `got ${x}\n` },
      "D.op %x  return %x : i32",
    );
    expect(printing.call("f", [3]).output).toBe("got 3\n");
    expect(() => moduleWith({ evaluate: () => JSON.parse("{") as number }).call("f", [3])).toThrow("threw SyntaxError");
    expect(() => moduleWith({ evaluate: () => 2 ** 40 }).call("f", [3])).toThrow("is no value of 'i32'");
  });
});

describe("a mistake in a declaration", () => {
  const op = (keys: object) => ({ ops: { a: { ...UNARY, ...keys } } });

  test.each<[object, string, string]>([
    [{ name: "arith" }, "name", "there is a dialect 'arith' already"],
    [{ name: "a b" }, "name", "expected a name"],
    [{ op: {} }, "op", "there is no such key"],
    [op({ operands: ["i32"] }), "ops.a.operands", "expected an object"],
    [op({ operands: { input: "int" } }), "ops.a.operands.input", "'int' is neither a type nor one of any, integer"],
    [op({ results: { input: "i32" } }), "ops.a.results.input", "another part of the op has this name"],
    [op({ results: { r: { sameAs: "x" } } }), "ops.a.results.r.sameAs", "'x' is no other single operand"],
    [op({ format: "attr-dict" }), "ops.a.format", "it leaves out 'input'"],
    [op({ format: "$input `" }), "ops.a.format", "a literal does not end"],
    [op({ format: "$input `a b` attr-dict" }), "ops.a.format", "`a b` is neither one keyword"],
    [op({ format: "(".repeat(100_000) }), "ops.a.format", "nest too deeply"],
    [op({ properties: { p: "unit" }, format: "$input $p attr-dict" }), "ops.a.format", "'p' is optional"],
    [op({ traits: ["pur"] }), "ops.a.traits.pur", "there is no trait 'pur'"],
    [op({ traits: ["constantLike"] }), "ops.a.traits.constantLike", "needs one result, one property"],
    [op({ traits: ["pure"], effects: { read: true } }), "ops.a.traits.pure", "needs no effects"],
    [op({ effects: { write: "x" } }), "ops.a.effects.write", "'x' is no operand or result"],
    [op({ properties: { p: { is: "i8", min: 1, default: 0 } } }), "ops.a.properties.p.default", "minimum value is 1"],
    [op({ folds: { f: 1 } }), "ops.a.folds.f", "expected a function"],
    [op({ terminator: "arith.addi" }), "ops.a.terminator", "no op with the trait terminator"],
    [{ types: { t: { parameters: { n: "i64" }, format: "$n" } } }, "types.t.format", "it must stand in `<` and `>`"],
  ])("%#", (keys, path, message) => {
    let error: unknown;
    try {
      registerDialect({ name: "wrong", ...keys } as DialectDefinition);
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toBeInstanceOf(DeclarationError);
    expect((error as DeclarationError).path.join(".")).toBe(path);
    expect(String(error)).toContain(message);
    expect(Type.from("!wrong.t").kind).toBe("opaque");
  });
});
