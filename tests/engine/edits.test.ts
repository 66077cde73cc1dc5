import { OpStatus } from "passlab/engine";
import { expect, test } from "vitest";
import { newEngine, scriptWith } from "./samples.js";

const functionOf = (number) => `func.func @f${number}(%a: i32) -> i32 {
  %c = arith.constant ${number} : i32
  %b = arith.addi %a, %c : i32
  %twice = arith.addi %a, %c : i32
  %d = arith.muli %b, %twice : i32
  return %d : i32
}
`;
const source = Array.from({ length: 300 }, (_, number) => functionOf(number)).join("");
const pipeline = "builtin.module(func.func(cse,canonicalize))";
const reusedIn = ({ trace }) => trace.executions.filter(({ reused }) => reused).length;
const view = { keepValueNames: true, enableDebugInfo: true };

test("a run that replaces another reuses its work and its times, and equals a fresh one", async () => {
  const engine = newEngine();
  const first = await engine.run({ source, pipeline });
  const before = await first.ir("output", view);
  const edited = { source: source.replace("constant 7 :", "constant\n70 :"), pipeline };
  const broken = await engine.run({ source: `${source}?`, pipeline }, { replaces: first });
  const second = await engine.run(edited, { replaces: broken });
  expect([reusedIn(first), reusedIn(second)]).toEqual([0, 299 * 2]);
  expect(second.trace.executions.at(-1).time).toBe(first.trace.executions.at(-1).time);
  const passes = second.trace.executions.reduce((sum, { time }) => sum + time, 0);
  expect(second.trace.timing.user).toBeGreaterThanOrEqual(0.99 * passes);

  const fresh = await engine.run(edited);
  const diff = await fresh.diff({ before: 2 }, "output", view);
  expect(await second.diff({ before: 2 }, "output", view)).toEqual(diff);
  const op = diff.after.ids.at(-2);
  expect(await second.history(op)).toEqual(await fresh.history(op));
  expect(await first.ir("output", view)).toEqual(before);

  const third = await engine.run({ ...edited, pipeline: "builtin.module(func.func(cse,sccp))" }, { replaces: second });
  expect(reusedIn(third)).toBe(300);
});

test("other options and scripts reuse nothing", async () => {
  const engine = newEngine();
  const first = await engine.run({ source, pipeline });
  expect(reusedIn(await engine.run({ source, pipeline, verify: false }, { replaces: first }))).toBe(0);
  const scripted = { source, pipeline, script: scriptWith("") };
  expect(reusedIn(await engine.run(scripted, { replaces: await engine.run(scripted) }))).toBe(0);
});

test("a diff with mostOps is the start of the whole one, and counts the rest", async () => {
  const run = await newEngine().run({ source, pipeline: "builtin.module(func.func(cse))" });
  const whole = await run.diff("input", "output");
  const { before, after, extent } = await run.diff("input", "output", { mostOps: 50 });
  expect(extent).toEqual({ isCut: true, totals: { added: 0, removed: 300, changed: 300, moved: 0 } });
  expect(before.ids.length).toBeLessThan(50);
  expect(whole.before.text.startsWith(before.text.slice(0, -"...".length))).toBe(true);
  expect(whole.before.ids[before.ids.length]).toBe(whole.after.ids[after.ids.length]);
  expect((await run.diff("input", "output", { mostOps: 5000 })).after).toEqual(whole.after);
});

test("a diff with mostOps goes on to the first change", async () => {
  const quiet = source.replaceAll("%twice = arith.addi", "%twice = arith.subi");
  const run = await newEngine().run({ source: quiet + functionOf(300), pipeline: "builtin.module(func.func(cse))" });
  expect([...(await run.diff("input", "output", { mostOps: 50 })).before.status]).toContain(OpStatus.Removed);
});

test("a long run gives the same reasons for rules as a short one, and reuse goes on", async () => {
  const engine = newEngine();
  const reasonsIn = async (run) => {
    const { text, ids, from } = await run.ir("input", view);
    return run.attempts(ids[from.indexOf(text.indexOf("%d ="))], view);
  };
  const expected = await reasonsIn(await engine.run({ source: functionOf(0), pipeline }));
  expect(expected.some(({ reason }) => reason)).toBe(true);
  const long = await engine.run({ source, pipeline });
  expect(await reasonsIn(long)).toEqual(expected);
  const edited = await engine.run({ source: source + functionOf(300), pipeline }, { replaces: long });
  expect(reusedIn(edited)).toBeGreaterThanOrEqual(299 * 2);
  expect(await reasonsIn(edited)).toEqual(expected);
});

test("a long source reaches the worker whole after any edit, whatever its characters", async () => {
  const engine = newEngine();
  const moduleWith = (note) => `module attributes {t.note = "${note}"} {\n}`;
  const spelt = (text) => encodeURI(text).replaceAll("%", "\\");
  const [a, b] = ["a".repeat(16_384 * 4 - 30), "b".repeat(70_000)];
  for (const note of [a + b, `${a}é${b}`, `${a}😀${b}`, `${a}😁${b}`, `${a}${a}${b}`, b + a, `${a}${b}é`, "c"]) {
    const run = await engine.run({ source: moduleWith(note), pipeline: "cse" });
    expect((await run.ir("output")).text.trim() === moduleWith(spelt(note))).toBe(true);
  }
});

test("a source that is sent in parts reaches the worker whole, also after a call that could not be sent", async () => {
  const engine = newEngine();
  const lineOf = (number) => `// ${"😀".repeat(50_000)}\nfunc.func private @f${number}()\n`;
  const textOf = (count, first) => Array.from({ length: count }, (_, index) => lineOf(first + index)).join("");
  const unsent = await engine.run({ source: textOf(160, 1000), pipeline: "cse", fileName: () => {} }).catch(String);
  expect(unsent).toContain("DataCloneError");
  const run = await engine.run({ source: textOf(110, 0), pipeline: "cse" });
  const names = Array.from({ length: 110 }, (_, index) => `@f${index}`);
  expect((await run.ir("output")).text.match(/@f\d+/g)).toEqual(names);
});

test("a diff after an edit of the pipeline is not the one from before it", async () => {
  const engine = newEngine();
  const totals = async (run) => (await run.diff("input", "output", { mostOps: 10 })).extent.totals;
  const first = await engine.run({ source, pipeline: "builtin.module(func.func(cse))" });
  expect(await totals(first)).toMatchObject({ removed: 300, changed: 300 });
  const second = await engine.run({ source, pipeline: "builtin.module(symbol-dce)" }, { replaces: first });
  expect(await totals(second)).toMatchObject({ removed: 0, changed: 0 });
});
