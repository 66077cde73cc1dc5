import * as passlab from "passlab";
import { checkDumps, Module, PassManager, ProgramError } from "passlab";
import { expect, test } from "vitest";
import script from "../../web/page/examples/halving.js?raw";
import halving from "../../web/page/examples/halving.mlir?raw";
import "./samples.js";

const WRONG = "ShiftForDivide in my-pass: for x = -1 the result was 0, and is now -1";

function wrongPipeline(): PassManager {
  if (!passlab.registry().passes.some(({ argument }) => argument === "my-pass")) Function("passlab", script)(passlab);
  return PassManager.parse("builtin.module(func.func(canonicalize,my-pass,cse))");
}

function stopOf(call: () => unknown): ProgramError["result"] {
  try {
    call();
  } catch (error) {
    if (error instanceof ProgramError) return error.result;
    throw error;
  }
  throw new Error("it returned");
}

test("a function takes and gives numbers, bigints and arrays", () => {
  const module = Module.parse(`
    func.func @same(%a: i32, %b: i64, %c: f64, %d: tensor<?x2xi64>) -> (i32, i64, f64, tensor<?x2xi64>) {
      return %a, %b, %c, %d : i32, i64, f64, tensor<?x2xi64>
    }
    func.func @put(%to: memref<2xf32>, %x: f32) {
      affine.store %x, %to[1] : memref<2xf32>
      return
    }`);
  const matrix = { shape: [1, 2], elements: BigInt64Array.of(3n, -4n) };
  for (const given of [[[3, -4n]], matrix.elements, matrix]) {
    expect(module.call("same", [-7, 2n ** 62n + 1n, -0, given]).results).toEqual([-7, 2n ** 62n + 1n, -0, matrix]);
  }
  const { buffers, costs } = module.call("put", [Float32Array.of(1, 2), 0.5], { cacheBytes: 1024 });
  expect(buffers).toEqual([{ shape: [2], elements: Float32Array.of(1, 0.5) }, undefined]);
  expect(costs).toMatchObject({ ops: 2, loads: 0, stores: 1, cacheMisses: 1 });
  expect(module.call("put", [[null, 2], 3]).buffers[0]).toEqual({ shape: [2], elements: [null, 3] });
  expect(module.functions()[1]).toEqual({ name: "put", arguments: ["memref<2xf32>", "f32"], results: [] });

  expect(() => module.call("absent")).toThrow("there is no function @absent");
  expect(() => module.call("put", [1])).toThrow("takes 2 arguments, and got 1");
  expect(() => module.call("put", [{ shape: [2], elements: [1] }, 1])).toThrow("do not fill the shape");
  expect(() => module.call("put", ["x" as never, 1])).toThrow(TypeError);
  expect(() => module.call("put", "[1, 2")).toThrow("not closed");
});

test("a stop has its place, its callers and what was printed", () => {
  const source = `func.func @divide(%x: i32) -> i32 { %y = arith.divsi %x, %x : i32 return %y : i32 }
    func.func @main(%x: i32) { vector.print %x : i32 %y = call @divide(%x) : (i32) -> i32
      %kept = memref.alloc() : memref<4xi32> return }`;
  const { stop, output } = stopOf(() => Module.parse(source).call("main", [0]));
  expect([stop.kind, output]).toEqual(["undefined", "0\n"]);
  expect(stop.diagnostic.range?.from).toBe(source.indexOf("arith.divsi"));
  expect(stop.diagnostic.notes).toMatchObject([{ message: "called from @main" }]);
  expect(Module.parse(source).call("main", [1]).leaks).toMatchObject([{ message: "16 bytes are never freed" }]);
});

test.each([
  "%y = func.call @f(%x) : (i1) -> i1",
  "scf.if %x { %y = func.call @f(%x) : (i1) -> i1 }",
  "affine.for %i = 0 to 1 { %y = func.call @f(%x) : (i1) -> i1 }",
  "scf.forall (%i) in (1) { %y = func.call @f(%x) : (i1) -> i1 }",
  "%t = tensor.generate { ^b(%i: index): %y = func.call @f(%x) : (i1) -> i1 tensor.yield %y : i1 } : tensor<1xi1>",
])("endless recursion meets the limit on depth: %s", (body) => {
  const module = Module.parse(`func.func @f(%x: i1) -> i1 { ${body} func.return %x : i1 }`);
  expect(stopOf(() => module.call("f", [true])).stop.diagnostic.message).toMatch(/nest more than \d{3,} deep/);
});

test("an endless loop meets the limit on steps", () => {
  const module = Module.parse("func.func @f() { cf.br ^again ^again: cf.br ^again }");
  expect(stopOf(() => module.call("f", [], { maxSteps: 1000 })).stop.kind).toBe("limit");
});

test("the check names the rewrite of a JS pass", () => {
  const steps = wrongPipeline().checkEach(Module.parse(halving));
  expect(steps.map(({ step, verdict }) => `${step} ${verdict}`)).toEqual([
    "0 holds",
    "2 holds",
    "3 changed",
    "4 holds",
  ]);
  expect(steps[2]).toMatchObject({
    message: WRONG,
    change: { entry: "half", arguments: "-1", rule: "ShiftForDivide" },
  });
  const onEven = wrongPipeline().checkEach(Module.parse(halving), { entry: "half", arguments: [-4] });
  expect(onEven.map(({ verdict }) => verdict)).toEqual(["holds", "holds", "holds", "holds"]);
});

test("what cannot be run is not checked", () => {
  const module = Module.parse("func.func private @far() func.func @f() { call @far() : () -> () return }");
  const [, step] = PassManager.parse("cse").checkEach(module);
  expect(step).toMatchObject({ verdict: "unchecked", message: expect.stringContaining("far") });
});

test("dumps are checked from the first that runs", () => {
  const giving = (value: number) => `func.func @f() -> i32 { %c = arith.constant ${value} : i32 return %c : i32 }`;
  const dumps = [1, 1, 2].map((value, index) => ({ pass: `p${index}`, text: giving(value) }));
  const verdicts = (input: string) => checkDumps(input, dumps).map(({ verdict }) => verdict);
  expect(verdicts(giving(1))).toEqual(["holds", "holds", "holds", "changed"]);
  expect(verdicts("not IR")).toEqual(["unchecked", "unchecked", "holds", "changed"]);
});

test("a failure reduces, and the search can be ended", () => {
  const module = Module.parse(halving);
  const { failure, pipeline, source, test, after } = wrongPipeline().reduce(module);
  expect([failure, pipeline, after.ops]).toEqual(["answer", "builtin.module(func.func(my-pass))", 4]);
  expect(test).toMatch(/^\/\/ RUN: .* --check-each/);
  expect(PassManager.parse(pipeline).checkEach(Module.parse(source))[1]?.verdict).toBe("changed");
  expect(String(module)).toContain("@square");

  const ended = wrongPipeline().reduce(module, { onProgress: () => false });
  expect(ended.after).toEqual({ ...ended.before, tries: 1 });
  const onProgress = () => {
    throw new Error("enough");
  };
  expect(() => wrongPipeline().reduce(module, { onProgress })).toThrow("enough");
  expect(() => PassManager.parse("cse").reduce(module)).toThrow("there is nothing to reduce");
  expect(PassManager.parse("cse").reduce(module, { text: "arith.muli" }).source).not.toContain("@half");
});
