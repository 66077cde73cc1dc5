import { Attribute, Builder, MLIRError, Module, Operation, Type } from "passlab";
import { describe, expect, test } from "vitest";
import { errorOf, first } from "./samples.js";

function sample() {
  const module = Module.parse("func.func @f(%x: i32, %y: f32) { return }");
  const exit = first(module, "func.return");
  const [x, y] = exit.block!.arguments;
  return { module, exit, x: x!, y: y!, b: new Builder({ before: exit }) };
}

describe("a template", () => {
  test("takes values, ops, lists, types and predicates", () => {
    const { module, x, y, b } = sample();
    const sum = b.op`arith.addi ${x}, ${x} : ${x.type}`;
    expect(String(b.op`arith.cmpi ${"slt"}, ${sum}, ${x} : ${Type.from("i32")}`)).toBe(
      "%1 = arith.cmpi slt, %0, %arg0 : i32",
    );
    expect(b.value`tensor.from_elements ${[y, y]} : tensor<${2}x${y.type}>`.type).toBe("tensor<2xf32>");
    module.verify();
  });

  test.each<[number | bigint, string, unknown]>([
    [3, "f32", 3],
    [-1e-7, "f64", -1e-7],
    [1e30, "f64", 1e30],
    [-0, "f64", -0],
    [-0, "i8", 0n],
    [-(2n ** 63n), "i64", -(2n ** 63n)],
  ])("spells %s as %s", (number, type, value) => {
    expect(sample().b.value`arith.constant ${number} : ${type}`.constant?.value).toBe(value);
  });

  test.each(["i32", "unit", 'a" } : i32\nfunc.return //', "%x", "\\22 é\0", ""])(
    "keeps the string %j as data",
    (text) => {
      const { b } = sample();
      const op = b.op`arith.constant {whole = ${text}, part = "<${text}>", symbol = @${text || "a"}} 1 : i32 // ${text}`;
      const { whole, part, symbol } = op.attributes;
      expect([whole?.kind, whole?.value, part?.value, symbol?.value]).toEqual([
        "string",
        text,
        `<${text}>`,
        text || "a",
      ]);
      expect(op.block?.operations).toHaveLength(2);
    },
  );

  test("makes no syntax of a string, and no op if it fails", () => {
    const { x, b, exit } = sample();
    expect(errorOf(() => b.op`arith.addi ${x}, ${x} : ${"i32\nfunc.return"}`).message).toContain("is no type");
    expect(() => b.op`${"arith.addi"} ${x}, ${x} : i32`).toThrow(MLIRError);
    expect(() => b.op`arith.addi ${x}, ${x} : "i32"`).toThrow(MLIRError);
    expect(() => b.op`%a = arith.constant 1 : i64  arith.addi ${x}, %a : i64`).toThrow("expects different type");
    expect(() => b.op`%a = arith.addi %b, %b : i32  %b = arith.constant 1 : i32`).toThrow("ahead of its definition");
    expect(() => b.op`arith.addi ${sample().x}, ${x} : i32`).toThrow("another module");
    expect(() => b.op`arith.constant ${{} as never}`).toThrow(TypeError);
    expect(() => b.op``).toThrow("has no op");
    expect(exit.block?.operations).toHaveLength(1);
  });

  test("takes attributes and blocks", () => {
    const { module, exit, x, b } = sample();
    const dense = Attribute.dense([1, 2], "vector<2xi8>");
    expect(b.value`arith.constant ${dense}`.constant?.equals(dense)).toBe(true);
    const next = exit.block!.region.appendBlock([Type.from("i32")]);
    b.op`cf.br ${next}(${x} : i32)`;
    exit.moveTo({ end: next });
    module.verify();
    expect(next.predecessors).toHaveLength(1);
  });

  test("keeps its order after an op, and leaves no trace of its text", () => {
    const { module } = sample();
    const b = new Builder({ after: module.body.operations[0]!, location: 'loc("mine":1:2)' });
    b.op`func.func @g(%longer_name: i32) -> i32 { %sum = arith.addi %longer_name, %longer_name : i32  return %sum : i32 }`;
    b.op`func.func private @h()`;
    expect(module.body.operations.map((op) => op.attributes.sym_name?.value)).toEqual(["f", "g", "h"]);
    const text = module.print({ keepValueNames: true, enableDebugInfo: true });
    expect(text).toContain("%0 = arith.addi %arg0, %arg0");
    expect(text).not.toContain("template");
    expect(first(module, "arith.addi").location).toBe('loc("mine":1:2)');
  });
});

describe("a type", () => {
  test("has its structure", () => {
    const memref = Type.from("memref<?x4xsi8, strided<[4, 1]>, 2>");
    const { kind, shape, element, layout, memorySpace } = memref;
    expect([kind, shape, element?.width, element?.signedness]).toEqual(["memref", [null, 4], 8, "signed"]);
    expect([String(layout), memorySpace?.value]).toEqual(["strided<[4, 1]>", 2n]);
    expect(String(memref.withElement("f32"))).toBe("memref<?x4xf32, strided<[4, 1]>, 2>");
    expect(String(Type.from("vector<2x[4]xf32>").withShape([3, 8]))).toBe("vector<3x[8]xf32>");
    expect(Type.tensor(undefined, "i1").shape).toBeUndefined();
    const signature = Type.function(["i32"], [Type.function([], [])]);
    expect([String(signature), signature.results[0]?.kind]).toEqual(["(i32) -> (() -> ())", "function"]);
    expect(() => Type.tensor([2], "f32>, tensor<f32")).toThrow(MLIRError);
    expect(() => Type.tensor([-1], "f32")).toThrow(RangeError);
  });

  test("works wherever its text does", () => {
    const { exit, x } = sample();
    const type = Type.from("i8");
    const attributes = { value: Attribute.integer(1, type), held: type };
    const op = Operation.create("arith.constant", { before: exit, results: [type], attributes });
    x.type = type;
    expect([op.result.type, x.type, exit.block?.addArgument(type).type, op.attributes.held?.value]).toEqual(
      Array(4).fill("i8"),
    );
  });
});

describe("a constant", () => {
  test.each([
    ["dense<[1, -2]> : tensor<2xi4>", Int8Array.of(1, -2)],
    ["dense<[true, false]> : vector<2xi1>", Int8Array.of(1, 0)],
    ["dense<7> : tensor<3xindex>", BigInt64Array.of(7n, 7n, 7n)],
    ["dense<18446744073709551615> : tensor<1xui64>", BigUint64Array.of(2n ** 64n - 1n)],
    ["dense<[1.5, -0.0]> : tensor<2xbf16>", Float32Array.of(1.5, -0)],
    ["dense<(1.0, 2.0)> : tensor<2xcomplex<f64>>", Float64Array.of(1, 2, 1, 2)],
    ["dense<> : tensor<0xf32>", new Float32Array()],
  ])("%s is a typed array, and is made from one", (text, elements) => {
    const attribute = Attribute.parse(text);
    expect(attribute.elements).toEqual(elements);
    expect(Attribute.dense(elements, attribute.type!).equals(attribute)).toBe(true);
  });

  test.each(["array<i32: 1, -2>", "array<f32: 0.1, -2.0>", "array<i1: true, false>", "array<i64>"])(
    "so is %s",
    (text) => {
      const attribute = Attribute.parse(text);
      expect(Attribute.denseArray(attribute.elements!, /\w\d+/.exec(text)![0]).equals(attribute)).toBe(true);
    },
  );

  test("refuses elements that do not fit", () => {
    expect(() => Attribute.dense([256], "tensor<1xi8>")).toThrow("256 does not fit 'i8'");
    expect(() => Attribute.dense([0.5], "tensor<1xi8>")).toThrow("no integer");
    expect(() => Attribute.dense([2n ** 64n], "tensor<1xi64>")).toThrow("does not fit");
    expect(() => Attribute.dense([1, 2], "tensor<3xf32>")).toThrow("takes 3 numbers, and got 2");
    expect(() => Attribute.dense(1, "tensor<?xf32>")).toThrow("no static shape");
    expect(() => Attribute.parse("dense<1> : tensor<100000x100000xi8>").elements).toThrow("too many elements");
  });

  test("an affine map is data", () => {
    const attribute = Attribute.parse("affine_map<(d0)[s0] -> (d0 floordiv 4 - s0, -3)>");
    const map = attribute.affineMap!;
    expect([map.dims, map.symbols, map.results[1]]).toEqual([1, 1, { kind: "constant", value: -3n }]);
    expect(Attribute.affineMap(map).equals(attribute)).toBe(true);
  });
});
