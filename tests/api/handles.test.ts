import { Attribute, Module, Operation } from "passlab";
import { describe, expect, test } from "vitest";
import { DIAMOND, errorOf, first, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

describe("reading", () => {
  test("ops, values and blocks lead to each other, and each has one handle", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    const [add, twice] = [first(module, "arith.addi"), first(module, "func.func")];
    const [a, b] = opsNamed(module, "arith.muli");
    expect(add.operands.map((value) => value.definingOp)).toSatisfy(([x, y]) => x === a && y === b);
    expect(add.parent).toBe(twice);
    expect(twice.parent).toBe(module.operation);
    expect(module.operation.parent).toBeUndefined();
    expect(symbolOf(twice.next!)).toBe("same");
    expect(add.previous).toBe(b);
    expect(add.result.type).toBe("i32");
    expect(add.result.uses.map(({ op, index }) => [op.name, index])).toEqual([["func.return", 0]]);
    expect(a!.operands[0]!.block).toBe(add.block);
    expect(a!.operands[1]!.constant?.value).toBe(2n);
    expect([add.isPure, add.hasTrait("commutative"), add.hasTrait("terminator")]).toEqual([true, true, false]);
    expect(String(add)).toBe("%2 = arith.addi %0, %1 : i32");
  });

  test("blocks know their edges", () => {
    const [entry, left, right, join] = first(Module.parse(DIAMOND), "func.func").regions[0]!.blocks;
    expect(entry!.successors).toSatisfy(([x, y]) => x === left && y === right);
    expect(join!.predecessors).toHaveLength(2);
    expect(join!.terminator?.operands[0]).toBe(join!.arguments[0]);
  });

  test("a walk has an order, and can skip and stop", () => {
    const { operation } = Module.parse("func.func @f() { return }\nfunc.func @g() { return }");
    const visit = (verdict: (op: Operation) => unknown, order?: "post") => {
      const seen: string[] = [];
      operation.walk((op) => seen.push(op.name) && verdict(op), { order });
      return seen.join(" ").replace(/\w+\./g, "");
    };
    expect(visit(() => {})).toBe("module func return func return");
    expect(visit(() => {}, "post")).toBe("return func return func module");
    expect(visit((op) => symbolOf(op) === "f" && "skip")).toBe("module func func return");
    expect(visit((op) => symbolOf(op) === "f" && "stop")).toBe("module func");
    expect(visit((op) => symbolOf(op) === "f" && op.erase())).toBe("module func func return");
  });
});

describe("attributes", () => {
  test.each([
    [Attribute.from(3), "3 : i64", "integer", 3n],
    [Attribute.integer(255, "ui8"), "255 : ui8", "integer", 255n],
    [Attribute.integer(-(2n ** 100n), "i128"), `${-(2n ** 100n)} : i128`, "integer", -(2n ** 100n)],
    [Attribute.from(true), "true", "bool", true],
    [Attribute.float(0.5, "f16"), "5.000000e-01 : f16", "float", 0.5],
    [Attribute.from('a "b"'), '"a \\22b\\22"', "string", 'a "b"'],
    [Attribute.ofType("index"), "index", "type", "index"],
    [Attribute.symbol("main"), "@main", "symbol", "main"],
    [Attribute.unit(), "unit", "unit", undefined],
    [Attribute.parse("dense<1> : vector<2xi8>"), "dense<1> : vector<2xi8>", "other", undefined],
  ])("%s", (attribute, text, kind, value) => {
    expect([String(attribute), attribute.kind, attribute.value]).toEqual([text, kind, value]);
  });

  test("arrays and objects convert both ways", () => {
    const attribute = Attribute.from({ b: [1, "x"], a: 1.5 });
    expect(String(attribute)).toBe('{a = 1.500000e+00 : f64, b = [1, "x"]}');
    expect((attribute.value as Record<string, Attribute>).b?.equals([1, "x"])).toBe(true);
  });

  test("what does not fit is refused", () => {
    expect(errorOf(() => Attribute.integer(300, "i8")).message).toContain("out of range");
    expect(() => Attribute.float(1, "i32")).toThrow("not a float type");
    expect(() => Attribute.from(null as never)).toThrow(TypeError);
  });
});

describe("changing", () => {
  test("a function can be built from nothing", () => {
    const module = Module.parse("");
    const attributes = { sym_name: "f", function_type: Attribute.ofType("(i32) -> i32") };
    const func = Operation.create("func.func", { attributes, regions: 1, end: module.body });
    const block = func.regions[0]!.appendBlock(["i32"]);
    const x = block.arguments[0]!;
    const sum = Operation.create("arith.addi", { operands: [x, x], results: ["i32"], end: block });
    Operation.create("func.return", { operands: sum.results, after: sum, location: 'loc("here")' });
    module.verify();
    const expected = "func.func @f(%x: i32) -> i32 { %0 = arith.addi %x, %x : i32 return %0 : i32 }";
    expect(module.isEquivalent(Module.parse(expected))).toBe(true);
    expect(block.terminator?.location).toBe('loc("here")');
  });

  test("ops can be replaced, moved, cloned and erased", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    const [a, b] = opsNamed(module, "arith.muli") as [Operation, Operation];
    const [twice, same] = module.body.operations as [Operation, Operation];
    b.replaceWith(a);
    same.moveBefore(twice);
    const exit = first(same, "func.return");
    const x = exit.operands[0]!;
    exit.setOperand(
      0,
      a.clone(
        { before: exit },
        a.operands.map((value) => [value, x]),
      ).result,
    );
    module.verify();
    expect(module.body.operations.map(symbolOf)).toEqual(["same", "twice"]);
    expect(String(same)).toContain("arith.muli %arg0, %arg0");
    expect(String(twice)).toContain("arith.addi %0, %0");
  });

  test("a function keeps its handles when it moves into another module", () => {
    const module = Module.parse(`${TWO_FUNCTIONS}\nmodule @inner {}`);
    const [add, inner] = [first(module, "arith.addi"), module.body.operations[2]!];
    add.parent!.moveTo({ start: inner.regions[0]!.blocks[0]! });
    expect(add.parent?.parent).toBe(inner);
    module.verify();
  });

  test("invalid IR prints in the generic form, and fails to verify", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    first(module, "arith.addi").operands = [];
    expect(String(module)).toContain('"arith.addi"()');
    expect(errorOf(() => module.verify()).message).toContain("'arith.addi' op expected 2 operands");
  });

  test("handles of erased IR throw", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    const add = first(module, "arith.addi");
    const [sum, block, region] = [add.result, add.block!, add.block!.region];
    add.parent!.erase();
    expect(add.isErased).toBe(true);
    for (const read of [() => add.name, () => sum.type, () => block.arguments, () => region.blocks]) {
      expect(read).toThrow("stale handle");
    }
  });

  test("what would break the IR's links is refused, and changes nothing", () => {
    const module = Module.parse(TWO_FUNCTIONS + DIAMOND);
    const [text, add, twice] = [String(module), first(module, "arith.addi"), first(module, "func.func")];
    const elsewhere = first(twice.next!, "func.return");
    const left = first(module, "cf.br").block!;
    const refusals: [() => unknown, string][] = [
      [() => add.erase(), "'func.return' still uses it"],
      [() => module.operation.erase(), "outermost op"],
      [() => add.replaceWith([]), "1 results, but 0 values"],
      [() => add.replaceWith(add), "a value of its own"],
      [() => add.setOperand(2, add.result), "below 2"],
      [() => add.setOperand(0, elsewhere.operands[0]!), "another isolated op"],
      [() => add.setOperand(0, first(module.clone(), "arith.muli").result), "another module"],
      [() => add.setOperand(0, add as never), "expected Value"],
      [() => add.moveBefore(elsewhere), "cannot leave"],
      [() => add.clone({ before: elsewhere }), "needs a replacement"],
      [() => twice.moveBefore(add), "into itself"],
      [() => left.erase(), "'cf.cond_br' still uses it"],
      [() => add.block!.eraseArgument(0), "still uses it"],
      [() => Operation.create("arith.nope", { before: add }), "no op 'arith.nope'"],
      [() => Operation.create("toy.op", { before: add }), "allowUnregisteredDialects"],
      [() => Operation.create("arith.addi", { results: ["i32 i32"], before: add }), "error"],
    ];
    for (const [attempt, reason] of refusals) expect(attempt).toThrow(reason);
    expect(String(module)).toBe(text);
  });

  test("regions cannot be nested without end", () => {
    let block = Module.parse("").body;
    const deepen = () => {
      for (;;) block = Operation.create("builtin.module", { regions: 1, end: block }).regions[0]!.appendBlock();
    };
    expect(deepen).toThrow("deep at most");
  });
});
