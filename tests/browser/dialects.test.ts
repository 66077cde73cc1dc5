import { expect, test } from "vitest";
import { useEnginePage } from "./engine-page.js";

const open = useEnginePage();

const scriptWith = (keys: string) => `passlab.registerDialect({ name: "my", ops: { flip: {
  operands: { x: "i32" }, results: { y: "i32" }, traits: ["pure", "involution"], format: "$x attr-dict",
  ${keys}
} } });`;

function flips(functions: number): string {
  const body = Array.from({ length: 40 }, (_, index) => `%v${index + 1} = my.flip %v${index}`).join("\n");
  return Array.from(
    { length: functions },
    (_, index) => `func.func @f${index}(%v0: i32) -> i32 { ${body}
    return %v40 : i32 }`,
  ).join("\n");
}

async function outcomeOf(script: string, source: string) {
  const page = await open();
  return page.evaluate(
    async (request) => {
      const run = await new passlab.Engine({ threads: 2 }).run(request);
      const { executions, diagnostics, succeeded } = run.trace;
      const errors = diagnostics.map(({ text }) => text.split("\n")[0]);
      const output = succeeded ? (await run.ir("output")).text : undefined;
      return { workers: new Set(executions.map(({ worker }) => worker)).size, errors, output };
    },
    { script, source, pipeline: "builtin.module(func.func(canonicalize,cse))" },
  );
}

test("a dialect with no function runs on all threads, and one with a verifier on one", async () => {
  const plain = await outcomeOf(scriptWith(""), flips(2000));
  const verified = await outcomeOf(scriptWith("verify() {},"), flips(2000));
  expect([plain.workers, verified.workers, plain.errors, verified.errors]).toEqual([2, 1, [], []]);
  expect([plain.output === verified.output, plain.output?.includes("my.flip")]).toEqual([true, false]);
});

test.each(["verify: () => null.x,", "folds: { wrong: () => null.x },"])("%s is blamed at its line", async (keys) => {
  const { errors } = await outcomeOf(scriptWith(keys), flips(1));
  expect(errors).toEqual([expect.stringMatching(/^script:3:\d+: error: .* threw TypeError/)]);
});
