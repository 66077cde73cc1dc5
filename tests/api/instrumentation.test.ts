import { type HookContext, type Instrumentation, Module, PassManager, type ScheduledPass } from "passlab";
import { expect, test } from "vitest";
import { DIAMOND, errorOf, onFunctions, opsNamed, TWO_FUNCTIONS } from "./samples.js";

function recorder(events: string[], prefix = ""): Instrumentation {
  const note = (hook: string) => (subject?: string | ScheduledPass) =>
    events.push(`${prefix}${hook} ${typeof subject === "object" ? (subject.argument ?? subject.pipelines) : subject}`);
  const hooks = [
    "beforePipeline",
    "afterPipeline",
    "beforePass",
    "afterPass",
    "afterPassFailed",
    "beforeAnalysis",
    "afterAnalysis",
  ];
  return Object.fromEntries(hooks.map((hook) => [hook, note(hook)]));
}

test("every hook is called, and adjacent pipelines share an adaptor", () => {
  const events: string[] = [];
  const manager = PassManager.parse("any(func.func(cse))").addInstrumentation(recorder(events));
  manager.nest("func.func").add((_, pass) => pass.signalPassFailure(), { name: "fail" });
  errorOf(() => manager.run(Module.parse(DIAMOND)));
  expect(events).toEqual([
    "beforePipeline undefined",
    "beforePass func.func(cse,fail)",
    "beforePipeline func.func",
    "beforePass cse",
    "beforeAnalysis DominanceInfo",
    "afterAnalysis DominanceInfo",
    "afterPass cse",
    "beforePass fail",
    "afterPassFailed fail",
    "afterPipeline func.func",
    "afterPassFailed func.func(cse,fail)",
    "afterPipeline undefined",
  ]);
});

test("pipelines merge at every level", () => {
  const events: string[] = [];
  const twice = "builtin.module(builtin.module(func.func(cse)),builtin.module(func.func(sccp)))";
  PassManager.parse(twice).addInstrumentation(recorder(events)).run(Module.parse(""));
  expect(events).toContain("beforePass builtin.module(func.func(cse,sccp))");
});

test("instrumentations nest like a stack", () => {
  const events: string[] = [];
  const manager = PassManager.parse("symbol-dce")
    .addInstrumentation(recorder(events, "a "))
    .addInstrumentation(recorder(events, "b "));
  manager.run(Module.parse(""));
  const aroundPass = events.filter((event) => event.includes("Pass ")).map((event) => event.split(" symbol")[0]);
  expect(aroundPass).toEqual(["a beforePass", "b beforePass", "b afterPass", "a afterPass"]);
});

test("a hook sees the IR of its moment and the pipeline's parent, and only reads", () => {
  const seen: unknown[] = [];
  PassManager.parse("builtin.module(func.func(cse))")
    .addInstrumentation({
      beforePipeline: (_, op, { thread, pass }) => seen.push([op.parent?.name, thread, pass?.name]),
      afterPass(pass, op) {
        if (pass.argument) seen.push(opsNamed(op, "arith.muli").length);
        expect(() => op.setAttribute("a.b", 1)).toThrow("may only read");
      },
    })
    .run(Module.parse(TWO_FUNCTIONS));
  const nested = ["builtin.module", 0, "Pipeline Collection : ['func.func']"];
  expect(seen).toEqual([[undefined, 0, undefined], nested, 1, nested, 0]);
});

test("a hook that throws fails the run", () => {
  const exception = new Error("stop");
  const beforePass = () => {
    throw exception;
  };
  const manager = onFunctions(() => {}).addInstrumentation({ beforePass });
  const { cause, trace } = errorOf(() => manager.run(Module.parse(DIAMOND)));
  expect(cause).toBe(exception);
  expect(trace?.executions).toEqual([]);
});

test("the callback between passes gets both neighbours", () => {
  const seen: unknown[] = [];
  PassManager.parse("builtin.module(func.func(cse),symbol-dce)")
    .onBetweenPasses((previous, module, next) =>
      seen.push([previous?.spec, opsNamed(module, "arith.muli").length, next?.spec]),
    )
    .run(Module.parse(TWO_FUNCTIONS));
  expect(seen).toEqual([
    [undefined, 2, "cse"],
    ["cse", 1, "cse"],
    ["cse", 1, "symbol-dce"],
    ["symbol-dce", 1, undefined],
  ]);
});

test.each([
  ["beforePipeline", 2],
  ["beforePass", 2],
  ["afterPass", 1],
  ["afterPipeline", 1],
] as const)("%s can fail the run, with its own message", (name, productsLeft) => {
  const module = Module.parse(TWO_FUNCTIONS);
  let kept: HookContext | undefined;
  const refuse = (...args: unknown[]) => {
    kept = args.at(-1) as HookContext;
    kept.emitError(module.operation, "not today");
    kept.signalPassFailure();
  };
  const error = errorOf(() =>
    PassManager.parse("cse")
      .addInstrumentation({ [name]: refuse })
      .run(module),
  );
  expect([error.diagnostics.map(({ message }) => message), error.cause]).toEqual([["not today"], undefined]);
  expect(opsNamed(module, "arith.muli")).toHaveLength(productsLeft);
  expect(() => kept?.signalPassFailure()).toThrow("the hook has returned");
});
