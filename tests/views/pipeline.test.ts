import type { OptionInfo, Registry } from "passlab/engine";
import { describe, expect, test } from "vitest";
import { completePipeline } from "../../web/views/pipeline/completion";
import { printPipeline, turnedOff, withOption } from "../../web/views/pipeline/edits";
import { chain, readPipeline } from "./reader";

test("a pipeline prints as it was read, with braces and quotes inside options", () => {
  const text = 'builtin.module(inline{default-pipeline={cse,p{a=1}} s="})" flag}, !func.func(cse), any())';
  expect(printPipeline(readPipeline(text).items ?? [])).toBe(text);
});

test.each(["a(b", "a,,b", "a{b", "a)", "a b", "a(".repeat(10_000)])("a broken pipeline has no items (%#)", (text) => {
  const { items, canonical, diagnostics } = readPipeline(text);
  expect([items, canonical, diagnostics.at(-1)?.severity]).toEqual([undefined, undefined, "error"]);
});

test.each([
  ["", ""],
  ["func.func(cse,\n !canonicalize), symbol_dce,", "func.func(cse),symbol-dce"],
  ["func.func(!cse), licm", "loop-invariant-code-motion"],
  ["func.func(cse)", "func.func(cse)"],
  ["any(cse)", "cse"],
  ["any(affine-loop-tile)", "any(affine-loop-tile)"],
  ["affine-loop-tile{tile_size=0x8}", "func.func(affine-loop-tile{tile-size=8})"],
  ["canonicalize{max_iterations=10}", "canonicalize{max-iterations=10}"],
  ["inline{default-pipeline=licm,}", "inline{default-pipeline=loop-invariant-code-motion}"],
  ["func.func(cse, absent, sccp), symbol-dce{bad}", "func.func(cse)"],
])("%j runs as %j", (typed, passes) => {
  expect(readPipeline(typed).canonical).toBe(`builtin.module(${passes})`);
});

test("missing passes are told apart, and turned off in place", () => {
  const text = "print-ir{label=é😀}, absent{a=1}, !off, func.func(xevm-attach-target)";
  const { missing } = readPipeline(text);
  expect(missing.map(({ isUpstream }) => isUpstream)).toEqual([false, true]);
  expect(turnedOff(text, missing)).toBe("print-ir{label=é😀}, !absent{a=1}, !off, func.func(!xevm-attach-target)");
});

test("an option is set in its place, and gets braces where it needs them", () => {
  const [item] = readPipeline("p{a=1 flag b={x y=2} a=3}").items ?? [];
  const edited = item ? [{ ...item, options: withOption(item.options, "a", "p q") }] : [];
  expect(printPipeline(edited)).toBe("builtin.module(p{a={p q} flag b={x y=2}})");
});

test.each([
  ["any(a)", "b", "builtin.module(a, b)"],
  ["", "cse", "builtin.module(cse)"],
  ["builtin.module(func.func(a))", "func.func(b)", "builtin.module(func.func(a, b))"],
  ["builtin.module(func.func(a))", "b", "builtin.module(func.func(a), b)"],
  ["builtin.module(!func.func(a))", "func.func(b)", "builtin.module(!func.func(a), func.func(b))"],
  ["builtin.module(builtin.module(a))", "b", "builtin.module(builtin.module(a), b)"],
])("%j with %s appended is %s", (pipeline, addition, expected) => {
  expect(chain(pipeline, addition)).toBe(expected);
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
