import type { OptionInfo, Registry } from "passlab/engine";
import { describe, expect, test } from "vitest";
import { completePipeline } from "../../web/views/pipeline/completion";
import { appendPasses } from "../../web/views/pipeline/edits";
import {
  blankDisabled,
  parseOptions,
  parsePipeline,
  printOptions,
  printPipeline,
} from "../../web/views/pipeline/syntax";

test("a pipeline prints as it was parsed, with braces and quotes inside options", () => {
  const text = 'builtin.module(inline{default-pipeline={cse,p{a=1}} s="})"}, !func.func(cse), any())';
  expect(printPipeline(parsePipeline(text) ?? [])).toBe(text);
});

test.each(["a(b", "a,,b", "a{b", "a)", "a b", "a(".repeat(10_000)])("a broken pipeline has no items (%#)", (text) => {
  expect(parsePipeline(text)).toBeUndefined();
});

test.each([
  ["m(!a, b)", "m(    b)"],
  ["m(a, !b{x=1}, c)", "m(a         , c)"],
  ["m(a, !f(b, c))", "m(a          )"],
])("what is turned off in %s becomes spaces, so that columns hold", (text, blanked) => {
  expect(blankDisabled(text)).toBe(blanked);
});

test("options split at spaces outside braces, and get braces where they need them", () => {
  const options = parseOptions("a=1 flag b={x y=2}");
  expect(Object.fromEntries(options)).toEqual({ a: "1", flag: "true", b: "{x y=2}" });
  expect(printOptions(options.set("a", "p q"))).toBe("a={p q} flag=true b={x y=2}");
});

test.each([
  ["any(a)", "b", "builtin.module(a, b)"],
  ["", "cse", "builtin.module(cse)"],
  ["builtin.module(func.func(a))", "func.func(b)", "builtin.module(func.func(a, b))"],
  ["builtin.module(func.func(a))", "b", "builtin.module(func.func(a), b)"],
  ["builtin.module(!func.func(a))", "func.func(b)", "builtin.module(!func.func(a), func.func(b))"],
  ["builtin.module(builtin.module(a))", "b", "builtin.module(builtin.module(a), b)"],
])("%j with %s appended is %s", (pipeline, addition, expected) => {
  expect(appendPasses(pipeline, addition)).toBe(expected);
});

describe("completion", () => {
  const mode: OptionInfo = {
    name: "mode",
    description: "",
    type: "enum",
    list: false,
    required: false,
    choices: ["x", "y"],
  };
  const registry: Registry = {
    passes: [
      { argument: "unroll", name: "Unroll", description: "", opName: "func.func", options: [mode], statistics: [] },
    ],
    pipelines: [{ name: "cleanup", description: "", pipeline: "cse" }],
    ops: [
      { name: "func.func", description: "", isAnchor: true },
      { name: "func.call", description: "", isAnchor: false },
    ],
  };
  const offers = (typed: string) => completePipeline(typed, registry).offers;

  test.each([
    ["builtin.module(unroll{mode=x}, f", ["unroll", "cleanup", "func.func", "any"]],
    ["unroll{m", ["mode"]],
    ["unroll{mode=", ["x", "y"]],
    ["unknown{", []],
  ])("after %s offers %j", (typed, labels) => {
    expect(offers(typed).map(({ label }) => label)).toEqual(labels);
  });

  test("nests a pass under its anchor only where that is missing", () => {
    expect(offers("builtin.module(un")[0]?.template).toBe("func.func(unroll${})");
    expect(offers("builtin.module(func.func(un")[0]?.template).toBeUndefined();
  });
});
