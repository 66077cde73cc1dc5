// What a log has in common with a run: diffs by op, an op's history, search, times, and a way on from a step.

import { strToU8, zipSync } from "fflate";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { init, Module, PassManager, registry, type IrPrintingOptions } from "passlab";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ABSENT } from "../../web/views/diff/alignment";
import { continuationOf } from "../../web/views/log/continuation";
import { alignDumps } from "../../web/views/log/diff";
import { firstDivergence } from "../../web/views/log/divergence";
import { historyOf } from "../../web/views/log/history";
import { readLog } from "../../web/views/log/read";
import { openLog, type LogTimeline } from "../../web/views/log/timeline";
import { logOfTree, logOfZip } from "../../web/views/log/tree";
import { pacer } from "../../web/lib/engine/pacer.js";
import { landmarksOf, searchSteps } from "../../web/views/steps/search";

beforeAll(() => init());

const PROGRAM = `func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x) -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    %d = arith.divui %a, %b : i32
    %e = arith.xori %sum, %d : i32
    scf.yield %e : i32
  }
  return %r : i32
}
func.func @g(%x: i32) -> i32 {
  %a = arith.shli %x, %x : i32
  %b = arith.shli %x, %x : i32
  %c = arith.andi %a, %b : i32
  return %c : i32
}`;
const PASSES = "symbol-dce,func.func(cse,loop-invariant-code-motion,canonicalize),convert-scf-to-cf,convert-cf-to-llvm";

function run(source: string, passes: string, printing: IrPrintingOptions = {}) {
  const module = Module.parse(source);
  const manager = PassManager.parse(passes.startsWith("builtin") ? passes : `builtin.module(${passes})`);
  const trace = manager.enableThreading(false).enableIrPrinting(printing).run(module);
  return { ...trace, output: module.print() };
}
const logOf = (passes = PASSES, printing?: IrPrintingOptions) => run(PROGRAM, passes, printing).log;
const dump = (pass: string, op: string) => `// -----// IR Dump After ${pass} //----- //\n${op}\n\n`;
const func = (...ops: string[]) => `a.func @f(%arg0: i1, %arg1: i1) {\n${ops.map((op) => `  ${op}\n`).join("")}}`;

async function changes(before: string, after: string): Promise<string[]> {
  const alignment = await alignDumps(before, after);
  expect(alignment.opAt).toBeDefined();
  const textOf = (old: number, now: number) => (now === ABSENT ? alignment.before.at(old) : alignment.after.at(now));
  return alignment.rows.flatMap((row) =>
    row.mark === "same" ? [] : `${row.mark} ${textOf(row.before, row.after).trim()}`,
  );
}

describe("a diff of two dumps", () => {
  test("takes new numbers for no change, and keeps the first of two merged ops", async () => {
    const before = func("%0 = a.x %arg0", "%1 = a.x %arg0", "%2 = a.y %1", "%3 = a.z %0, %2");
    const after = func("%0 = a.x %arg0", "%1 = a.y %0", "%2 = a.z %0, %1");
    expect(await changes(before, after)).toEqual(["removed %1 = a.x %arg0", "changed %1 = a.y %0"]);
  });

  test("tells by its users which of two like ops was erased", async () => {
    const [before, after] = [func("%0 = a.x", "%1 = a.x", "a.y %1"), func("%0 = a.x", "a.y %0")];
    expect(await changes(before, after)).toEqual(["removed %0 = a.x"]);
  });

  test("tells it by location too, whatever the aliases' numbers", async () => {
    const before = `${func("a.x loc(#loc)", "a.x loc(#loc1)")}\n#loc = loc("f":1:1)\n#loc1 = loc("f":2:1)`;
    const after = `${func("a.x loc(#loc)")}\n#loc = loc("f":2:1)`;
    const alignment = await alignDumps(before, after);
    expect(alignment.rows.find(({ mark }) => mark === "removed")?.before).toBe(1);
    expect(alignment.counts).toEqual({ added: 0, removed: 1, changed: 0, moved: 0 });
  });

  test("sees a new attribute, another string and another successor", async () => {
    const version = (n: number, format: string, target: string) =>
      func(`a.x %arg0 {n = ${n}}`, `a.print "${format}"`, `a.br ${target}`, "^bb1:", "a.one", "^bb2:", "a.two");
    expect(await changes(version(1, "%d", "^bb1"), version(2, "%f", "^bb2"))).toEqual([
      "changed a.x %arg0 {n = 2}",
      'changed a.print "%f"',
      "changed a.br ^bb2",
    ]);
  });

  test("follows uses ahead of a definition, and ops of several lines", async () => {
    const version = (a: string, b: string) => func(`${a} = a.reg ${b} [`, `  ro ${a}`, "]", `${b} = a.not ${a}`);
    expect(await changes(version("%0", "%1"), version("%1", "%0"))).toEqual([]);
  });

  test("falls back to lines where a dump is cut short", async () => {
    const alignment = await alignDumps(func("a.x"), func("a.y").slice(0, -1));
    expect(alignment.opAt).toBeUndefined();
    expect(alignment.counts).toMatchObject({ added: 1, removed: 2 });
  });
});

async function storyOf(timeline: LogTimeline, step: number, line: string): Promise<string[]> {
  const { after, opAt } = await timeline.diff(step);
  const op = opAt?.("after", after.lineOf(after.text.indexOf(line))) ?? ABSENT;
  const events = [];
  for await (const event of (await historyOf(timeline, { step, target: undefined, op }, pacer()))?.events ?? [])
    events.push(event);
  return events.sort((a, b) => a.step - b.step).map(({ kind, step }) => `${kind} ${timeline.log[step]?.pass}`);
}

describe.each<IrPrintingOptions>([
  {},
  { printModuleScope: true },
  { enableDebugInfo: true },
  { printGenericOpForm: true },
])("a log printed with %o", (printing) => {
  test("tells which passes made, changed, moved and erased an op", async () => {
    const timeline = await openLog(logOf(PASSES, printing));
    const lowered = timeline.log.length - 2;
    expect((await storyOf(timeline, lowered, "arith.cmpi"))[0]).toBe("created convert-scf-to-cf");
    expect(await storyOf(timeline, lowered, "cf.cond_br")).toEqual([
      "created convert-scf-to-cf",
      "erased convert-cf-to-llvm",
    ]);
    expect(await storyOf(timeline, lowered, "arith.muli")).toEqual([
      "found symbol-dce",
      "moved loop-invariant-code-motion",
    ]);
    expect((await storyOf(timeline, 0, "arith.divui")).slice(0, 2)).toEqual(["found symbol-dce", "changed cse"]);
    expect(await storyOf(timeline, 0, "arith.andi")).toEqual([
      "found symbol-dce",
      "changed cse",
      "erased canonicalize",
    ]);
  });

  test("goes on from any step to the same output", async () => {
    const log = await readLog(logOf(PASSES, printing));
    for (const step of log.keys()) {
      const { source = "", pipeline = "" } = continuationOf(log, step, registry()) ?? {};
      expect(run(source, pipeline).output, `step ${step}`).toBe(run(PROGRAM, PASSES).output);
    }
  });
});

test("going on from a function's step takes the others as far, and stops at a pass that passlab lacks", async () => {
  const log = await readLog(logOf().replace("(convert-scf-to-cf)", "(my-pass)"));
  const { source, pipeline } = continuationOf(log, 1, registry()) ?? {};
  expect(source?.trim()).toBe(run(PROGRAM, "cse").output.trim());
  expect(pipeline).toBe("builtin.module(func.func(loop-invariant-code-motion,canonicalize),my-pass)");
});

test("an op is followed into the function that it was outlined to", async () => {
  const module = (...ops: string[]) => `module {\n${ops.join("\n").replace(/^/gm, "  ")}\n}`;
  const outlined = func("%0 = a.work %arg0").replace("@f", "@kernel");
  const log =
    dump("A", module(func())) +
    dump("Make", func("%0 = a.work %arg0")) +
    dump("Outline", module(func("a.launch"), outlined));
  expect(await storyOf(await openLog(log), 2, "a.work")).toEqual(["created Make", "moved Outline"]);
});

test("an op without a symbol that passes run on is a function", async () => {
  const start = (op: string) => `a.initializer {\n  ${op}\n}`;
  const module = (op: string) => `module {\n${start(op).replace(/^/gm, "  ")}\n}`;
  const timeline = await openLog(dump("A", module("a.x")) + dump("B", start("a.y")) + dump("C", module("a.y")));
  expect(timeline.steps(timeline.targets[0]).map(({ outcome }) => outcome)).toEqual([
    undefined,
    "changed",
    "unchanged",
  ]);
});

test("steps count their ops, in all and in one function", async () => {
  const timeline = await openLog(logOf());
  expect(
    timeline
      .steps(undefined)
      .slice(0, 2)
      .map(({ ops }) => ops),
  ).toEqual([
    { before: 16, after: 16 },
    { before: 10, after: 9 },
  ]);
  expect(timeline.steps(timeline.targets[1]).map(({ ops }) => ops?.after)).toEqual([5, 4, 4, 3, 3, 3]);
});

test("a search finds where a text appears and vanishes", async () => {
  const timeline = await openLog(logOf());
  const found = await searchSteps(timeline, "cf.br", undefined, {});
  expect([...found.values()]).toEqual([
    { before: 0, after: 2 },
    { before: 2, after: 0 },
  ]);
  expect(landmarksOf(found)).toEqual({ appears: 7, vanishes: 8 });
  expect((await searchSteps(timeline, "cf.br", timeline.targets[1], {})).size).toBe(0);
});

describe("two logs", () => {
  const between = async (a: string, b: string) => firstDivergence(await readLog(a), await readLog(b), pacer());

  test("agree in spite of idle passes, locations and the order of threads", async () => {
    const dumps = logOf().split(/^(?=\/\/ -----)/m);
    const reordered = [0, 4, 1, 5, 2, 6, 3, 7, 8].map((index) => dumps[index]).join("");
    expect(await between(logOf(), reordered)).toBeUndefined();
    expect(await between(logOf(), logOf(PASSES.replace("cse", "cse,cse"), { enableDebugInfo: true }))).toBeUndefined();
  });

  test("part at the first dump that differs", async () => {
    const wrong = logOf().replace(/(\(loop-invariant-code-motion\).*\n[^/]*arith\.)shli/, "$1shrui");
    expect(await between(logOf(), wrong)).toEqual({ a: 5, b: 5 });
  });

  test("part where only one of them changes an op", async () => {
    const [short, long] = [
      logOf("symbol-dce,func.func(cse),sccp"),
      logOf("symbol-dce,func.func(cse,canonicalize),sccp"),
    ];
    expect(await between(short, long)).toEqual({ b: 4 });
    expect(await between(long, short)).toEqual({ a: 4 });
  });
});

describe("a tree of dumps", () => {
  const tree = () => {
    const folder = mkdtempSync(join(tmpdir(), "passlab-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    return run(PROGRAM, PASSES, { treePrintingDirPath: folder }).files;
  };

  test("reads as the log of the same run, in whatever order its files come", async () => {
    const steps = async (log: string) => (await readLog(log)).map(({ pass, before, after }) => [pass, before, after]);
    const files = [...tree()].reverse();
    expect(await steps(logOfTree(new Map(files)))).toEqual(await steps(logOf()));
    const zip = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])));
    expect(await steps(await logOfZip(new Blob([zip as Uint8Array<ArrayBuffer>])))).toEqual(await steps(logOf()));
  });

  test("must have dumps", () => {
    expect(() => logOfTree(new Map([["a/input.mlir", "module {}"]]))).toThrow("no dumps");
  });
});

describe("a timing report", () => {
  const row = (seconds: number, name: string) => `    9.0000 ( 10.0%)    ${seconds.toFixed(4)} (  1.0%)  ${name}\n`;
  const timesWith = async (log: string, rows: string[]) =>
    (await readLog(log + rows.join(""))).map(({ time }) => time && `${time.wall}/${time.steps}`);
  const f = func("a.x");
  const module = `module {\n${f.replace(/^/gm, "  ")}\n}`;
  const log =
    dump("A", module) + dump("CSE", f) + dump("CSE", f) + dump("CSE", f) + dump("Inliner", module) + dump("CSE", f);
  const pipeline = row(0, "'a.func' Pipeline");

  test("gives each dump the row of its place in the pipeline", async () => {
    const rows = [
      row(1, "A"),
      pipeline,
      row(2, "  CSE"),
      row(3, "  CSE"),
      row(4, "Inliner"),
      pipeline,
      row(5, "  CSE"),
      pipeline,
      row(6, "  CSE"),
    ];
    expect(await timesWith(log, rows)).toEqual(["1000/1", "2000/1", "3000/1", "5000/1", "4000/1", "6000/1"]);
  });

  test("as a list gives the dumps of a pass their sum", async () => {
    const rows = [row(9, "root"), row(4, "CSE"), row(2, "Inliner")];
    expect(await timesWith(log, rows)).toEqual([undefined, "4000/4", "4000/4", "4000/4", "2000/1", "4000/4"]);
  });

  test("may be JSON", async () => {
    const json = '[\n{"wall": {"duration":   0.5000, "percentage":  23.1}, "name": "A", "passes": [\n{}]}\n]';
    expect(await timesWith(dump("A", module), [json])).toEqual(["500/1"]);
  });
});
