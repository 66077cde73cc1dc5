import type { Run } from "passlab/engine";
import { expect, test } from "vitest";
import { newEngine } from "./samples.js";

const source = `func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %kept = arith.addi %x, %y : i32
  %gone = arith.addi %x, %zero : i32
  return %kept, %gone : i32, i32
}`;

async function attemptsOn(run: Run, start: string, keepValueNames = true) {
  const { text, ids, from } = await run.ir("input", { keepValueNames: true });
  return run.attempts(ids[from.indexOf(text.indexOf(start))] ?? -1, { keepValueNames });
}

test("an op has each rule once for each step, with a reason that names values as the view does", async () => {
  const run = await newEngine().run({ source, pipeline: "cse,canonicalize" });
  const attempts = await attemptsOn(run, "%kept");
  expect(attempts).toContainEqual(expect.objectContaining({ kind: "fold", reason: "%y is not a constant" }));
  expect(new Set(attempts.map(({ step, applied }) => `${step} ${applied}`))).toEqual(new Set(["2 false"]));
  expect(new Set(attempts.map(({ name }) => name)).size).toBe(attempts.length);
  expect((await attemptsOn(run, "%kept", false)).map(({ reason }) => reason)).toContain("%arg1 is not a constant");
  expect(await attemptsOn(run, "%gone")).toMatchObject([{ step: 2, kind: "fold", applied: true }]);
});

test("those of a pass that another pass ran are its own, also where it changed nothing", async () => {
  const run = await newEngine().run({ source, pipeline: "canonicalize,inline" });
  const inner = run.trace.root?.children[1]?.children[0]?.children[0];
  expect(inner).toMatchObject({ name: "canonicalize", outcome: "unchanged" });
  expect(new Set((await attemptsOn(run, "%kept")).map(({ step }) => step))).toEqual(new Set([1, inner?.id]));
});

test("a pattern in JavaScript gives its reason by returning it", async () => {
  const script = `passlab.registerPass({ argument: "mine" }, (op, pass) => {
    pass.applyPatterns([{ name: "Picky", opName: "arith.addi", rewrite: () => "it is not Tuesday" }]);
  });`;
  const run = await newEngine().run({ source, pipeline: "mine", script });
  expect((await attemptsOn(run, "%kept")).at(-1)).toMatchObject({ name: "Picky", reason: "it is not Tuesday" });
});
