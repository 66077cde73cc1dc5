import { type IrPrintingOptions, Module, PassDisplayMode, PassManager, registry, type Step } from "passlab";
import { describe, expect, test } from "vitest";
import { errorOf, first, onFunctions, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

const CSE = "builtin.module(func.func(cse))";
const outline = (step: Step): string => `${step.name}:${step.outcome}(${step.children.map(outline)})`;

describe("pipelines", () => {
  test("add and nest build what parse does", () => {
    const manager = new PassManager("builtin.module");
    const nested = manager.nest("func.func");
    manager.add("symbol-dce");
    nested.add("canonicalize{top-down=false},cse");
    const text = "builtin.module(func.func(canonicalize{top-down=false},cse),symbol-dce)";
    expect(manager.toString({ defaults: false })).toBe(text);
    expect(String(manager)).toContain("max-iterations=10");
    expect(String(PassManager.parse(String(manager)))).toBe(String(manager));
    expect([new PassManager().anchor, nested.anchor]).toEqual(["any", "func.func"]);
  });

  test("every unknown pass is named and located", () => {
    const text = "builtin.module(cannonicalize,cse,sbol-dce)";
    const { diagnostics } = errorOf(() => PassManager.parse(text));
    expect(diagnostics.map(({ range }) => text.slice(range?.from, range?.to))).toEqual(["cannonicalize", "sbol-dce"]);
    expect(diagnostics[0]).toMatchObject({ origin: "pipeline", message: expect.stringContaining("'canonicalize'") });
  });

  test("xDSL's spelling is read, and MLIR's is printed", () => {
    const manager = PassManager.parse("canonicalize{max_iterations=3 test_convergence},cse");
    expect(manager.toString({ defaults: false })).toBe("any(canonicalize{max-iterations=3 test-convergence=true},cse)");
  });

  test("every unknown option is named, with the nearest one", () => {
    const { diagnostics } = errorOf(() => PassManager.parse("canonicalize{top-dwn=true max-iteration=1}"));
    expect(diagnostics).toMatchObject([
      { range: { from: 13, to: 20 }, message: expect.stringContaining("'top-down'") },
      { message: expect.stringContaining("'max-iterations'") },
    ]);
  });

  test("an anchor that names no op is reported", () => {
    const { diagnostics } = PassManager.parse("builtin.module(func.fun(cse))").run(Module.parse(TWO_FUNCTIONS));
    expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("'func.func'") }]);
  });

  test("the registry describes passes and ops", () => {
    const { passes, ops } = registry();
    const options = passes.find(({ argument }) => argument === "canonicalize")?.options;
    expect(options).toContainEqual(expect.objectContaining({ name: "top-down", type: "bool", default: "true" }));
    expect(ops.find(({ name }) => name === "func.func")?.isAnchor).toBe(true);
  });
});

describe("running", () => {
  test("the trace follows the pipeline as it was written", () => {
    const manager = PassManager.parse("builtin.module(func.func(cse),func.func(cse),builtin.module(cse))");
    const { root, executions, targets } = manager.run(Module.parse(TWO_FUNCTIONS));
    expect(outline(root!)).toBe(
      "builtin.module:changed(func.func:changed(cse:changed()),func.func:unchanged(cse:unchanged())," +
        "builtin.module:skipped(cse:skipped()))",
    );
    expect([root?.opsBefore, root?.opsAfter]).toEqual([9, 8]);
    const order = executions.map(({ step, target }) => `${step} ${targets[target]?.symbol}`);
    expect(order).toEqual(["2 twice", "4 twice", "2 same", "4 same"]);
  });

  test("it runs on any op, and handles outlive the run", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    const [a, b] = opsNamed(module, "arith.muli");
    PassManager.parse("func.func(cse)").run(first(module, "func.func"));
    expect([a?.name, b?.isErased]).toEqual(["arith.muli", true]);
    expect(errorOf(() => PassManager.parse("func.func(cse)").run(module)).message).toContain("can't run 'func.func'");
  });

  test("siblings go on after one fails, and the error has the partial trace", () => {
    const manager = onFunctions((op, pass) => symbolOf(op) === "twice" && pass.signalPassFailure()).add("cse");
    const { message, trace } = errorOf(() => manager.run(Module.parse(TWO_FUNCTIONS)));
    expect(message).toContain("pass 'js0' failed on 'func.func' operation: @twice");
    expect(trace?.executions.map(({ outcome }) => outcome)).toEqual(["failed", "unchanged"]);
    expect(trace?.root?.children[1]?.outcome).toBe("skipped");
  });

  test("a module that was broken by hand is refused", () => {
    const module = Module.parse(TWO_FUNCTIONS);
    first(module, "arith.addi").operands = [];
    expect(errorOf(() => PassManager.parse("canonicalize").run(module)).message).toContain("expected 2 operands");
  });
});

describe("reports", () => {
  test("timing and statistics come as data, and as text in the log", () => {
    const manager = PassManager.parse(CSE).enableTiming({ perFunction: true }).enableStatistics(PassDisplayMode.List);
    const { timing, statistics, log } = manager.run(Module.parse(TWO_FUNCTIONS));
    expect(timing.tree[0]?.children.map(({ name }) => name)).toContain("'func.func' operation: @twice");
    expect(timing.list.map(({ name }) => name)).toContain("(A) DominanceInfo");
    expect(statistics.list[0]?.statistics).toContainEqual(expect.objectContaining({ name: "num-cse'd", value: 1 }));
    expect(log).toContain(statistics.text.list);
    expect(log).toContain("Execution time report");
    expect(PassManager.parse(CSE).run(Module.parse(TWO_FUNCTIONS)).log).toBe("");
    expect(() => manager.enableStatistics("table" as never)).toThrow(RangeError);
  });

  test.each([
    [{}, ["After", "After"]],
    [{ printAfterChange: true }, ["After"]],
    [{ printBeforeAll: true, printAfterAll: false }, ["Before", "Before"]],
    [{ printAfterFailure: true }, []],
  ])("IR printing with %o", (options, moments) => {
    const { log } = PassManager.parse(CSE).enableIrPrinting(options).run(Module.parse(TWO_FUNCTIONS));
    expect([...log.matchAll(/IR Dump (\w+) CSE/g)].map(([, moment]) => moment)).toEqual(moments);
  });

  test("dumps take the printing options", () => {
    const source = `${TWO_FUNCTIONS}\n%c = arith.constant dense<[1, 2, 3]> : tensor<3xi8>`;
    const options = { printModuleScope: true, printGenericOpForm: true, enableDebugInfo: true, largeElementsLimit: 2 };
    const { log } = PassManager.parse(CSE).enableIrPrinting(options).run(Module.parse(source));
    for (const part of ['"builtin.module"()', "loc(", "__elided__"]) expect(log).toContain(part);
  });

  test("dumps leave out large resources", () => {
    const source = `%c = arith.constant dense_resource<blob> : tensor<4xi8>
      {-# dialect_resources: { builtin: { blob: "0x0100000001020304" } } #-}`;
    const logWith = (options: IrPrintingOptions) =>
      PassManager.parse("symbol-dce").enableIrPrinting(options).run(Module.parse(source)).log;
    expect(logWith({})).toContain("0x0100000001020304");
    expect(logWith({ largeResourceLimit: 2 })).not.toContain("0x0100000001020304");
  });

  test("only the pass that fails is dumped after a failure", () => {
    const manager = onFunctions(
      () => {},
      (op, pass) => symbolOf(op) === "same" && pass.signalPassFailure(),
    ).enableIrPrinting({ printAfterFailure: true });
    const { trace } = errorOf(() => manager.run(Module.parse(TWO_FUNCTIONS)));
    expect(trace?.log.match(/IR Dump .*|@\w+/g)).toEqual([expect.stringContaining("After js1 Failed"), "@same"]);
  });

  test("a misspelt option is refused", () => {
    const manager = new PassManager();
    expect(() => manager.enableIrPrinting({ printAfterChanges: true } as never)).toThrow(
      "no option 'printAfterChanges'",
    );
    expect(() => manager.enableTiming({ mode: "list" } as never)).toThrow("displayMode, perFunction");
    expect(() => manager.addInstrumentation({ runBeforePass() {} } as never)).toThrow("beforePass");
  });
});

test("departures from mlir-opt are remarked on and listed, on request", () => {
  const source = 'func.func private @named()\n"my.use"() <{target = @named}> : () -> ()';
  const run = (isOn: boolean) =>
    PassManager.parse("cse,symbol-dce")
      .enableDepartureRemarks(isOn)
      .run(Module.parse(source, { allowUnregisteredDialects: true }));
  expect(run(false)).toMatchObject({ diagnostics: [], departures: [] });
  expect(run(true)).toMatchObject({
    diagnostics: [
      { severity: "remark", message: expect.stringContaining("departs from mlir-opt (symbol-in-properties)") },
    ],
    departures: [{ name: "symbol-in-properties", step: 2 }],
  });
});
