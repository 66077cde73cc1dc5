import { type IrDiff, OpStatus, type RunRequest } from "passlab/engine";
import { expect, test } from "vitest";
import { failureOf, newEngine, scriptWith } from "./samples.js";
import { manyFunctions, OPTIMIZE } from "./workload.js";

const source = `// é😀
func.func @hoist(%x: i32, %n: index) -> i32 attributes {note = "😀"} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = scf.for %i = %zero to %n step %one iter_args(%total = %x) -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    %c = arith.xori %a, %b : i32
    %next = arith.addi %total, %a : i32
    %more = arith.subi %next, %c : i32
    scf.yield %more : i32
  }
  return %last : i32
}
func.func private @choose(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  cf.br ^no
^no:
  return
}`;
const pipeline = "builtin.module(func.func(cse,loop-invariant-code-motion),canonicalize,symbol-dce)";
const request = { source, pipeline };

test("a diff goes by the identity of ops", async () => {
  const run = await newEngine().run(request);
  const marked = (side: IrDiff["before"]) =>
    [...side.status].flatMap((status, op) =>
      status ? [[side.text.slice(side.from[op], side.to[op]).split(/ = |\n/)[0], status]] : [],
    );
  const changesOf = async (step: number) => {
    const { before, after } = await run.diff({ before: step }, { after: step }, { keepValueNames: true });
    return [before, after].map(marked).map(Object.fromEntries);
  };
  const { Removed, Changed, Moved } = OpStatus;
  expect(await changesOf(2)).toEqual([{ "%b": Removed, "%c": Changed }, { "%c": Changed }]);
  expect(await changesOf(3)).toEqual(Array(2).fill({ "%a": Moved, "%c": Moved }));
  expect((await changesOf(5))[0]).toEqual({ "func.func private @choose(%c: i1) {": Removed, return: Removed });
});

test("canonicalize can be followed one rewrite at a time", async () => {
  const run = await newEngine().run(request);
  const rewrites = await run.rewrites(4, 0);
  const texts = [];
  for (let count = 0; count <= rewrites.length; count++)
    texts.push((await run.ir({ before: 4, rewrites: count })).text);
  expect(rewrites.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["fold", "pattern", "erase"]));
  expect([texts[0], texts.at(-1)]).toEqual([(await run.ir({ before: 4 })).text, (await run.ir({ after: 4 })).text]);
  expect(new Set(texts).size).toBeGreaterThan(4);
});

test("an op can be followed to its end", async () => {
  const run = await newEngine().run(request);
  const { ids, from, to, text } = await run.ir("input");
  const history = await run.history(ids.find((_, op) => /^%\d+ = arith.xori/.test(text.slice(from[op], to[op])))!);
  expect(source.slice(history.source?.from, history.source?.to)).toContain("arith.xori %a, %b");
  expect(history.events.map(({ kind, step }) => `${kind} ${step}`)).toEqual(["changed 2", "moved 3", "erased 4"]);
  expect(history.events[2]?.rewrite).toBeTruthy();
});

test("a target has a text and a graph for as long as it exists", async () => {
  const run = await newEngine().run(request);
  const target = run.trace.targets.find(({ symbol }) => symbol === "choose")!.id;
  expect((await run.controlFlow("input", target)).blocks.map(({ successors }) => successors)).toEqual([
    [1, 2],
    [2],
    [],
  ]);
  expect((await run.ir("input", { target })).text).toMatch(/^func.func private @choose/);
  expect((await run.ir("output", { target })).text).toBe("");
});

test("a run has a dump tree and a schedule space", async () => {
  const run = await newEngine().run(request);
  expect([...(await run.dumpTree()).keys()]).toContain("builtin_module_no-symbol-name/func_func_hoist/0_0_cse.mlir");
  const candidates = (await run.scheduleSpace()).map(({ pass }) => pass);
  expect(candidates).toContain("convert-scf-to-cf");
  expect(candidates).not.toContain("cse");
});

test("a request can ask for the reports that a pass manager can", async () => {
  const reports = {
    irPrinting: { printAfterChange: true },
    timing: { perFunction: true },
    statistics: "list",
  } as const;
  const { log, statistics, timing } = (await newEngine().run({ ...request, ...reports })).trace;
  expect(log.match(/IR Dump After CSE/g)).toHaveLength(1);
  expect(log).toContain(statistics.text.list);
  expect(timing.tree[0]?.children.map(({ name }) => name)).toContain("'func.func' operation: @hoist");
});

test("the IR, the dumps, the diagnostics and the statistics are the same on any number of threads", async () => {
  const request: RunRequest = {
    source: manyFunctions(100, 2),
    pipeline: OPTIMIZE.replace(/\)$/, ",func.fun(cse))"),
    irPrinting: { printBeforeAll: true },
  };
  const outcomeWith = async (threads: number) => {
    const run = await newEngine({ threads }).run(request);
    const { log, diagnostics, statistics, analyses } = run.trace;
    return JSON.stringify([(await run.ir("output")).text, log, diagnostics, statistics, analyses]);
  };
  const serial = await outcomeWith(1);
  expect(serial).toContain("IR Dump Before CSE");
  expect([(await outcomeWith(2)) === serial, (await outcomeWith(5)) === serial]).toEqual([true, true]);
});

test("a function is a target even if passes ran only on the module", async () => {
  const run = await newEngine().run({ source, pipeline: "builtin.module(convert-scf-to-cf)" });
  const target = run.trace.targets.find(({ symbol }) => symbol === "hoist")!.id;
  expect((await run.controlFlow("input", target)).blocks).toHaveLength(1);
  expect((await run.controlFlow("output", target)).blocks).toHaveLength(4);
});

test("the passes that a pass runs have moments of their own", async () => {
  const run = await newEngine().run({ source, pipeline: "builtin.module(composite-fixed-point-pass{pipeline=cse})" });
  const { id } = run.trace.root!.children[0]!.children[0]!.children[0]!;
  const { before, after } = await run.diff({ before: id }, { after: id });
  expect([before, after].map(({ text }) => text.split("arith.muli").length - 1)).toEqual([2, 1]);
});

test("a run that the worker has dropped is repeated, with the same ids", async () => {
  const engine = newEngine();
  const run = await engine.run(request);
  const { ids } = await run.ir("output");
  for (let other = 0; other < 10; other++) await engine.run(request);
  expect((await run.ir("output")).ids).toEqual(ids);
});

test.each<[origin: "source" | "pipeline" | "script", word: string, change: Partial<RunRequest>]>([
  ["source", "wrong.op", { source: `${source}\nwrong.op` }],
  ["pipeline", "cze", { pipeline: "builtin.module(cze)" }],
  ["pipeline", "func.fun", { pipeline: "builtin.module(func.fun(cse))" }],
  ["script", "missing", { pipeline: "mine", script: `// import export\n${scriptWith("missing();")}` }],
  ["script", "twice", { pipeline: "mine", script: scriptWith("let twice, twice;") }],
  ["script", "unknown", { script: "\nunknown;" }],
  ["script", "import", { script: 'import { Module } from "passlab";' }],
])("a fault in the %s is located at %s", async (origin, word, change) => {
  const run = await newEngine({ threads: 1 }).run({ ...request, ...change });
  const { range, ...diagnostic } = run.trace.diagnostics.at(-1)!;
  expect([diagnostic.origin, run.request[origin]?.slice(range?.from, range?.to)]).toEqual([origin, word]);
});

test("a request of the wrong shape is refused by name", async () => {
  const engine = newEngine({ threads: 1 });
  expect(await failureOf(engine.run({ pipeline } as never))).toContain("expected the text of a module");
  expect(await failureOf(engine.run({ ...request, statistics: "table" as never }))).toContain("not table");
  expect((await engine.run(request)).trace.succeeded).toBe(true);
});
