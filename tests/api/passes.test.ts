import {
  Module,
  Operation,
  type PassContext,
  PassManager,
  type Pattern,
  registerPass,
  registerPipeline,
  registry,
} from "passlab";
import { describe, expect, test } from "vitest";
import { errorOf, first, onFunctions, opsNamed, symbolOf, TWO_FUNCTIONS } from "./samples.js";

const sample = () => Module.parse(TWO_FUNCTIONS);

describe("a pass in JavaScript", () => {
  test("changes the IR, counts, logs and emits", () => {
    const module = sample();
    const manager = onFunctions((op, pass) =>
      op.walk("arith.muli", (mul) => {
        pass.emitRemark(mul, "replaced");
        pass.count("products");
        pass.log(`in ${symbolOf(op)}`);
        mul.replaceWith(mul.operands[0]!);
      }),
    );
    const { diagnostics, statistics, executions, log } = manager.run(module);
    expect(opsNamed(module, "arith.muli")).toEqual([]);
    expect(executions.map(({ outcome }) => outcome)).toEqual(["changed", "unchanged"]);
    expect(diagnostics.map(({ range }) => TWO_FUNCTIONS.slice(range?.from, range?.to))).toEqual([
      "arith.muli",
      "arith.muli",
    ]);
    expect(diagnostics[0]?.notes).toMatchObject([{ message: expect.stringContaining("= arith.muli %arg0") }]);
    expect(statistics.list).toMatchObject([{ name: "js0", statistics: [{ name: "products", value: 2 }] }]);
    expect(log).toBe("in twice\nin twice\n");
  });

  test("fails by throwing, and the exception keeps its stack", () => {
    const exception = new RangeError("no good");
    const manager = onFunctions(() => {
      throw exception;
    });
    const error = errorOf(() => manager.run(sample()));
    expect(error.cause).toBe(exception);
    expect(error.diagnostics[0]?.message).toBe("pass 'js0' threw RangeError: no good");
    expect(error.diagnostics[0]?.notes[0]?.message).toContain("passes.test");
  });

  test("gives an error one note about its op", () => {
    const manager = new PassManager().add((op, pass) => {
      pass.emitError(first(op, "arith.addi"), "no good");
      pass.signalPassFailure();
    });
    expect(errorOf(() => manager.run(sample())).message.match(/error: no good|see current operation/g)).toEqual([
      "error: no good",
      "see current operation",
    ]);
  });

  test("may not be asynchronous", () => {
    expect(errorOf(() => onFunctions(async () => {}).run(sample())).message).toContain("returned a promise");
  });

  test("is blamed for invalid IR, unless the verifier is off", () => {
    const manager = onFunctions((op) => first(op, "func.return").erase());
    expect(errorOf(() => manager.run(sample())).message).toContain("pass 'js0' left invalid IR in");
    expect(manager.enableVerifier(false).run(sample()).succeeded).toBe(true);
  });

  test("reads the ops around its own, but changes only that", () => {
    const module = sample();
    onFunctions((op) => {
      expect(op.parent).toBe(module.operation);
      expect(op.block?.operations).toContain(op);
      expect(() => op.parent?.setAttribute("a.b", 1)).toThrow("only the op that it runs on");
      expect(() => (op.next ?? op.previous)?.setAttribute("a.b", 1)).toThrow("only the op that it runs on");
      expect(() => op.erase()).toThrow("outermost op");
      op.setAttribute("visited", true);
    }).run(module);
    expect(module.body.operations.map((op) => op.getAttribute("visited")?.value)).toEqual([true, true]);
  });

  test("cannot use its context afterwards, nor run on its own module", () => {
    const module = sample();
    let kept: PassContext | undefined;
    onFunctions((_, pass) => {
      kept = pass;
      expect(() => PassManager.parse("cse").run(module)).toThrow("being run on");
      expect(() => module.dispose()).toThrow("being run on");
      expect(onFunctions(() => {}).run(sample()).succeeded).toBe(true);
    }).run(module);
    expect(() => kept?.signalPassFailure()).toThrow("the pass has ended");
  });

  test("is held to its opName", () => {
    const add = () => new PassManager("builtin.module").add(() => {}, { name: "local", opName: "func.func" });
    expect(errorOf(add).message).toContain("restricted to 'func.func'");
  });

  test("runs a pipeline of its own, which shows in the trace", () => {
    const module = sample();
    const manager = new PassManager().add((op, pass) => pass.runPipeline("cse", first(op, "func.func")));
    const [outer] = manager.run(module).root!.children;
    expect(outer?.children[0]?.children).toMatchObject([{ name: "cse", dynamic: true, outcome: "changed" }]);
    expect(opsNamed(module, "arith.muli")).toHaveLength(1);
  });
});

describe("a registered pass", () => {
  const seen: unknown[] = [];
  registerPass(
    {
      argument: "probe",
      description: "Shows its options",
      options: {
        maxDepth: { type: "integer", required: true },
        scale: { type: "float", default: 0.5 },
        fast: { type: "bool", default: false },
        label: { type: "string", default: "a b" },
        mode: { type: "enum", choices: ["low", "high"] },
        sizes: { type: "integer", list: true, default: [1, 2] },
        then: { type: "pipeline" },
      },
      statistics: { visits: "Ops seen" },
    },
    (_, pass) => seen.push(pass.options),
  );
  const optionsOf = (pipeline: string) => (PassManager.parse(pipeline).run(sample()), seen.pop());

  test("gets typed options and defaults", () => {
    expect(optionsOf("probe{max-depth=3}")).toEqual({
      maxDepth: 3,
      scale: 0.5,
      fast: false,
      label: "a b",
      sizes: [1, 2],
    });
    const given = optionsOf("probe{max_depth=-1 fast mode=high sizes=4,5 then=cse}");
    expect(given).toMatchObject({ maxDepth: -1, fast: true, mode: "high", sizes: [4, 5], then: "cse" });
  });

  test("refuses wrong and missing options", () => {
    expect(errorOf(() => PassManager.parse("probe")).message).toContain("max-depth");
    expect(errorOf(() => PassManager.parse("probe{max-depth=1 mode=mid}")).message).toContain("low, high");
  });

  test("prints back, and is listed", () => {
    expect(PassManager.parse("probe{max-depth=1 scale=0.5}").toString({ defaults: false })).toBe(
      "any(probe{max-depth=1})",
    );
    const info = registry().passes.find(({ argument }) => argument === "probe");
    expect(info).toMatchObject({ description: "Shows its options", statistics: [{ name: "visits" }] });
  });

  test("can be a part of a named pipeline, and of a built-in pass's", () => {
    registerPipeline("probe-twice", "probe{max-depth=1},probe{max-depth=2}");
    expect(optionsOf("probe-twice")).toMatchObject({ maxDepth: 2 });
    const nested = "builtin.module(func.func(composite-fixed-point-pass{pipeline=probe{max-depth=7}}))";
    expect(optionsOf(nested)).toMatchObject({ maxDepth: 7 });
  });

  test("cannot take a name that is taken", () => {
    expect(errorOf(() => registerPass({ argument: "cse" }, () => {})).message).toContain("already registered");
  });
});

describe("patterns", () => {
  const double: Pattern = {
    name: "double",
    opName: "arith.muli",
    rewrite(mul) {
      const [x, factor] = mul.operands;
      if (factor?.constant?.value !== 2n) return;
      mul.replaceWith(Operation.create("arith.addi", { operands: [x!, x!], results: [x!.type], before: mul }));
    },
  };

  test("apply until nothing changes, and dead ops go", () => {
    const [module, results] = [sample(), [] as unknown[]];
    new PassManager()
      .add((_, pass) => results.push(pass.applyPatterns([double]), pass.applyPatterns([double])))
      .run(module);
    expect(results).toEqual([
      { changed: true, converged: true },
      { changed: false, converged: true },
    ]);
    expect(opsNamed(module, "arith.addi")).toHaveLength(3);
    expect(opsNamed(module, "arith.constant")).toEqual([]);
  });

  test("are tried by benefit", () => {
    const module = sample();
    const drop: Pattern = { ...double, name: "drop", benefit: 2, rewrite: (mul) => mul.replaceWith(mul.operands[0]!) };
    onFunctions((_, pass) => pass.applyPatterns([double, drop])).run(module);
    expect(opsNamed(module, "arith.addi")).toHaveLength(1);
  });

  test.each<[string, Pattern["rewrite"], string]>([
    ["throws", (op) => op.erase(), "still uses it"],
    ["leaves invalid IR", (op) => (op.operands = []), "expected 2 operands"],
  ])("leave the op as it was if one %s", (_, rewrite, reason) => {
    const module = sample();
    const manager = onFunctions((_, pass) =>
      pass.applyPatterns([double, { name: "bad", opName: "arith.addi", rewrite }], { topDown: true }),
    );
    expect(errorOf(() => manager.run(module)).message).toContain(reason);
    expect(module.isEquivalent(sample())).toBe(true);
  });

  test("that undo each other come to an end", () => {
    const swap: Pattern = {
      name: "swap",
      opName: "arith.addi",
      rewrite: (op) => (op.operands = op.operands.reverse()),
    };
    new PassManager().add((_, pass) => expect(pass.applyPatterns([swap]).converged).toBe(false)).run(sample());
  });
});
