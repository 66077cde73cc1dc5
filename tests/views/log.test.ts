// Logs that have dumps on one side of each pass must tell the same as those that have both.

import { init, Module, PassManager } from "passlab";
import { beforeAll, describe, expect, test } from "vitest";
import { isLog } from "../../web/views/log/dumps";
import { readLog } from "../../web/views/log/read";
import { LogTimeline } from "../../web/views/log/timeline";

beforeAll(() => init());

const func = (name: string, op: string, spare = "") => `func.func @${name}(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %a = arith.${op} %x, %x : i32
  %b = arith.${op} %x, %x : i32
  ${spare}
  %c = arith.divui %a, %b : i32
  %d = arith.addi %c, %zero : i32
  return %d : i32
}`;
const IDLE = "func.func @f(%x: i32) -> i32 {\n  return %x : i32\n}";
const BODIES = {
  different: [func("f", "muli"), IDLE],
  twins: [func("f", "muli"), func("f", "muli"), func("f", "muli")],
  "near twins": [func("f", "muli") + func("g", "addi"), func("f", "muli", "%e = arith.shli %x, %x : i32")],
};
const INNER = "builtin.module(func.func(cse,canonicalize))";
const PIPELINES = [
  `symbol-dce,${INNER},symbol-dce`,
  `symbol-dce,${INNER},sccp,${INNER},sccp`,
  "symbol-dce,builtin.module(func.func(cse),canonicalize),sccp",
  "symbol-dce,builtin.module(func.func(canonicalize,cse,canonicalize)),sccp",
  "symbol-dce,builtin.module(func.func(cse,cse)),sccp",
  `${INNER},symbol-dce`,
  "builtin.module(cse,canonicalize),symbol-dce",
  "builtin.module(func.func(cse),canonicalize)",
  "builtin.module(func.func(cse))",
  "builtin.module(cse)",
  INNER,
];

function logOf(source: string, pipeline: string, printModuleScope = false): string {
  const manager = PassManager.parse(`builtin.module(${pipeline})`).enableThreading(false);
  return manager.enableIrPrinting({ printBeforeAll: true, printModuleScope }).run(Module.parse(source)).log;
}

const dumpsIn = (log: string) => log.split(/^(?=\/\/ -----\/\/ IR Dump)/m);
const only = (side: string, log: string) => dumpsIn(log).filter((dump) => dump.includes(`IR Dump ${side}`));
const opIn = (dump = "") => dump.slice(dump.indexOf("\n")).trim();

describe.each(Object.entries(BODIES))("modules that each hold @f: %s", (kind, bodies) => {
  const named = bodies.map((body, index) => `module @m${index} { ${body} }`).join("\n");
  const unnamed = bodies.map((body) => `module { ${body} }`).join("\n");

  // With no dump of the module around them, equal dumps might as well be of one op.
  const pipelines = PIPELINES.filter((pipeline) => kind !== "twins" || pipeline.includes("symbol-dce"));

  test.each(pipelines)("%s", async (pipeline) => {
    for (const source of [named, unnamed]) {
      const log = logOf(source, pipeline);
      const [befores, afters] = [only("Before", log), only("After", log)];
      for (const dumps of [afters, befores, dumpsIn(log)]) {
        const steps = await readLog(dumps.join(""));
        expect(steps).toHaveLength(afters.length);
        steps.forEach(({ before, after, changed, caveat }, index) => {
          const truth = { before: opIn(befores[index]), after: opIn(afters[index]) };
          if (caveat === undefined) expect({ before, after }, `dump ${index}`).toEqual(truth);
          else expect(changed && truth.before === truth.after).toBe(false);
        });
        const isFramed = pipeline.startsWith("symbol-dce");
        if (isFramed) expect(steps.filter(({ caveat }) => caveat).length).toBeLessThanOrEqual(1);
      }
    }
  });

  test("in the order of several threads", async () => {
    const log = logOf(named, PIPELINES[0] ?? "");
    const befores = only("Before", log);
    const pairs = only("After", log).map((dump, index) => ({ dump, changed: opIn(dump) !== opIn(befores[index]) }));
    const inner = pairs.slice(1, -1).reverse();
    const byPass = ["(cse)", "(canonicalize)"].flatMap((pass) => inner.filter(({ dump }) => dump.includes(pass)));
    const shuffled = [...pairs.slice(0, 1), ...byPass, ...pairs.slice(-1)];
    const steps = await readLog(shuffled.map(({ dump }) => dump).join(""));
    expect(steps.map(({ changed }) => changed)).toEqual(shuffled.map(({ changed }) => changed));
  });
});

describe("with a function picked", () => {
  const source = `module @a { ${func("f", "muli")} }\nmodule @b { ${IDLE} }`;
  const pipeline = "sccp,builtin.module(func.func(cse)),canonicalize";

  test.each([false, true])("a step tells what it did to that one (module scope: %s)", async (isScoped) => {
    const timeline = new LogTimeline(await readLog(only("After", logOf(source, pipeline, isScoped)).join("")));
    expect(timeline.targets.map(({ label }) => label)).toEqual(["@a::@f", "@b::@f"]);
    const outcomes = timeline.targets.map((target) => timeline.steps(target).map(({ outcome }) => outcome));
    expect(outcomes).toEqual([
      [undefined, "changed", "changed"],
      [undefined, "unchanged", "unchanged"],
    ]);
    expect((await timeline.diff(3, timeline.targets[1])).after.text).toBe(IDLE.replaceAll("%x", "%arg0"));
  });
});

test("the tool's output ends a log of dumps before passes", async () => {
  const log = logOf(func("f", "muli"), "cse");
  const [step] = await readLog(`${only("Before", log)[0]}${opIn(only("After", log)[0])}\n`);
  expect(step).toMatchObject({ pass: "cse", changed: true, caveat: undefined });
});

test("a pass that has a dump before it and none after is the last step", async () => {
  const steps = await readLog(dumpsIn(logOf(IDLE, "cse,sccp")).slice(0, -1).join(""));
  expect(steps.map(({ pass, after }) => [pass, after !== undefined])).toEqual([
    ["cse", true],
    ["sccp", false],
  ]);
});

test.each([
  ["CSE (cse)", { pass: "cse", options: undefined, failed: false }],
  ["mlir::Foo Failed (foo)", { pass: "foo", failed: true }],
  ["(anonymous namespace)::Foo", { pass: "(anonymous namespace)::Foo" }],
  ["CSEPass: cse", { pass: "cse", options: undefined }],
  [
    "InlinerPass: inline{default-pipeline=any(cse) a={1} }",
    { pass: "inline", options: "default-pipeline=any(cse) a={1}" },
  ],
  ["FooPass Failed: foo{n=1} ('builtin.module' operation)", { pass: "foo", options: "n=1", failed: true }],
])("the header %s", async (title, step) => {
  expect(await readLog(`// -----// IR Dump After ${title} //----- //\nmodule {\n}`)).toMatchObject([step]);
});

test.each([
  (line: string, number: number) => `2026-03-01T10:00:${number}.1234567Z ${line}`.trimEnd(),
  (line: string, number: number) => `build\tRun tests\t2026-03-01T10:00:${number}.1Z ${line}`,
  (line: string, number: number) => `2026-03-01T10:00:00.${number}Z 01${number % 2 ? "O" : "E"} ${line}`,
  (line: string, number: number) => `[${String(number).padStart(4)}.250] ${line}`,
  (line: string, number: number) => `#7 ${number}.12 ${line}`,
  (line: string) => `\x1b[1;31m${line}\x1b[0m`,
])("colours and timestamps change nothing (%#)", async (decorate) => {
  const log = only("After", logOf(func("f", "muli"), "sccp,func.func(cse),canonicalize")).join("");
  const decorated = log.split("\n").map(decorate).join("\n");
  const texts = async (log: string) => (await readLog(log)).map(({ pass, before, after }) => [pass, before, after]);
  expect(isLog(decorated)).toBe(true);
  expect(await texts(decorated)).toEqual(await texts(log));
});

test("one dump is a log, unless a test or other IR quotes it", () => {
  const dump = "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n";
  expect(isLog(dump)).toBe(true);
  expect(isLog(`$ mlir-opt a.mlir\n${dump}`)).toBe(true);
  expect(isLog(`// RUN: mlir-opt %s\n${dump}`)).toBe(false);
  expect(isLog(`module {\n}\n${dump}`)).toBe(false);
  expect(isLog(`// CHECK: ${dump}// CHECK: ${dump}`)).toBe(false);
});

const after = (pass: string, op: string) => `// -----// IR Dump After ${pass} //----- //\n${op}\n`;
const around = (opening: string, op: string) => `${opening} {\n${op.replace(/^/gm, "  ")}\n}`;

test("an op that is spelt otherwise by itself than in its module has not changed", async () => {
  const inner = (attribute: string) => around("func.func @f()", `my.op layout(${attribute})`);
  const whole = `#layout = #my.layout<1>\n${around("module", around("my.unit @u", around("builtin.module", inner("#layout"))))}`;
  const log = after("A", whole) + after("B", around("module", inner("<1>"))) + after("C", inner("<2>"));
  expect((await readLog(log)).map(({ changed }) => changed)).toEqual([false, false, true]);
});

test("a function that moves to another module is one function", async () => {
  const within = (unit: string) =>
    around("module", around(`my.unit @${unit}`, `my.export @f {\n}\n${around("builtin.module", IDLE)}`));
  const timeline = new LogTimeline(await readLog(after("A", within("a")) + after("Link", within("b"))));
  expect(timeline.targets.map(({ label }) => label)).toEqual(["@f"]);
});
