import { OpStatus } from "passlab/engine";
import { expect, test } from "vitest";
import { documentedExamples } from "../../scripts/examples.js";
import { useEnginePage } from "./engine-page.js";

const open = useEnginePage();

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
  const page = await open();
  const changes = await page.evaluate(async (request) => {
    const run = await new passlab.Engine().run(request);
    const changesOf = async (step: number) => {
      const { before, after } = await run.diff({ before: step }, { after: step }, { keepValueNames: true });
      const marked = (side: typeof before) =>
        [...side.status].flatMap((status, op) =>
          status ? [[side.text.slice(side.from[op], side.to[op]).split(/ = |\n/)[0], status]] : [],
        );
      return [marked(before), marked(after)];
    };
    return [await changesOf(2), await changesOf(3), (await changesOf(5))[0]];
  }, request);
  const { Removed, Changed, Moved } = OpStatus;
  const hoisted = [
    ["%a", Moved],
    ["%c", Moved],
  ];
  expect(changes).toEqual([
    [
      [
        ["%b", Removed],
        ["%c", Changed],
      ],
      [["%c", Changed]],
    ],
    [hoisted, hoisted],
    [
      ["func.func private @choose(%c: i1) {", Removed],
      ["return", Removed],
    ],
  ]);
});

test("canonicalize can be followed one rewrite at a time, and an op to its end", async () => {
  const page = await open();
  const { names, texts, ends, history } = await page.evaluate(async (request) => {
    const run = await new passlab.Engine().run(request);
    const rewrites = await run.rewrites(4, 0);
    const texts = [];
    for (let count = 0; count <= rewrites.length; count++)
      texts.push((await run.ir({ before: 4, rewrites: count })).text);
    const input = await run.ir("input");
    const xor =
      input.ids[input.from.findIndex((from, op) => /^%\d+ = arith.xori/.test(input.text.slice(from, input.to[op])))]!;
    const ends = [(await run.ir({ before: 4 })).text, (await run.ir({ after: 4 })).text];
    return { names: rewrites.map(({ kind }) => kind), texts, ends, history: await run.history(xor) };
  }, request);
  expect(names).toEqual(expect.arrayContaining(["fold", "pattern", "erase"]));
  expect([texts[0], texts.at(-1)]).toEqual(ends);
  expect(new Set(texts).size).toBeGreaterThan(4);
  expect(source.slice(history.source?.from, history.source?.to)).toContain("arith.xori %a, %b");
  expect(history.events.map(({ kind, step }) => `${kind} ${step}`)).toEqual(["changed 2", "moved 3", "erased 4"]);
  expect(history.events[2]?.rewrite).toBeTruthy();
});

test("a target has a text and a graph for as long as it exists", async () => {
  const page = await open();
  const answers = await page.evaluate(async (request) => {
    const run = await new passlab.Engine().run(request);
    const target = run.trace.targets.find(({ symbol }) => symbol === "choose")!.id;
    return {
      graph: (await run.controlFlow("input", target)).blocks.map(({ successors }) => successors),
      texts: [(await run.ir("input", { target })).text.slice(0, 25), (await run.ir("output", { target })).text],
      files: [...(await run.dumpTree()).keys()],
      candidates: (await run.scheduleSpace()).map(({ pass }) => pass),
    };
  }, request);
  expect(answers.graph).toEqual([[1, 2], [2], []]);
  expect(answers.texts).toEqual(["func.func private @choose", ""]);
  expect(answers.files).toContain("builtin_module_no-symbol-name/func_func_hoist/0_0_cse.mlir");
  expect(answers.candidates).toContain("convert-scf-to-cf");
  expect(answers.candidates).not.toContain("cse");
});

test("a function is a target even if passes ran only on the module", async () => {
  const page = await open();
  const blocks = await page.evaluate(async (source) => {
    const run = await new passlab.Engine().run({ source, pipeline: "builtin.module(convert-scf-to-cf)" });
    const target = run.trace.targets.find(({ symbol }) => symbol === "hoist")!.id;
    return [
      (await run.controlFlow("input", target)).blocks.length,
      (await run.controlFlow("output", target)).blocks.length,
    ];
  }, source);
  expect(blocks).toEqual([1, 4]);
});

test("the passes that a pass runs have moments of their own", async () => {
  const page = await open();
  const products = await page.evaluate(async (source) => {
    const run = await new passlab.Engine().run({
      source,
      pipeline: "builtin.module(composite-fixed-point-pass{pipeline=cse})",
    });
    const { id } = run.trace.root!.children[0]!.children[0]!.children[0]!;
    const { before, after } = await run.diff({ before: id }, { after: id });
    return [before, after].map(({ text }) => text.split("arith.muli").length - 1);
  }, source);
  expect(products).toEqual([2, 1]);
});

test("a run that the worker has dropped is repeated, with the same ids", async () => {
  const page = await open();
  const [first, again] = await page.evaluate(async (request) => {
    const engine = new passlab.Engine();
    const run = await engine.run(request);
    const first = (await run.ir("output")).ids.join();
    for (let other = 0; other < 10; other++) await engine.run(request);
    return [first, (await run.ir("output")).ids.join()];
  }, request);
  expect(again).toBe(first);
});

test("each fault in the user's texts is located in the text that has it", async () => {
  const page = await open();
  const register = (body: string) =>
    `// import export\npasslab.registerPass({ argument: "mine" }, (op) => {\n  ${body}\n});`;
  const requests = [
    { source: `${source}\nwrong.op`, pipeline },
    { source, pipeline: "builtin.module(cze)" },
    { source, pipeline: "builtin.module(func.fun(cse))" },
    { source, pipeline: "mine", script: register("missing();") },
    { source, pipeline: "mine", script: register("let twice, twice;") },
    { source, pipeline, script: "\nunknown;" },
    { source, pipeline, script: 'import { Module } from "passlab";' },
  ];
  const places = await page.evaluate(async (requests) => {
    const [engine, places] = [new passlab.Engine(), [] as unknown[]];
    for (const request of requests) {
      const { origin, range } = (await engine.run(request)).trace.diagnostics.at(-1)!;
      places.push([origin, request[origin]?.slice(range?.from, range?.to)]);
    }
    return places;
  }, requests);
  expect(places).toEqual([
    ["source", "wrong.op"],
    ["pipeline", "cze"],
    ["pipeline", "func.fun"],
    ["script", "missing"],
    ["script", "twice"],
    ["script", "unknown"],
    ["script", "import"],
  ]);
});

test("a script's passes exist for its own request only", async () => {
  const page = await open();
  const answers = await page.evaluate(async (script) => {
    const engine = new passlab.Engine();
    const has = async (script?: string) =>
      (await engine.registry({ script })).passes.some(({ argument }) => argument === "mine");
    const check = async (script?: string) => (await engine.checkPipeline({ pipeline: "mine", script })).canonical;
    return [await has(script), await check(script), await has(), await check()];
  }, 'passlab.registerPass({ argument: "mine" }, () => {});');
  expect(answers).toEqual([true, "any(mine)", false, undefined]);
});

test("a script has no way to the network or to storage", async () => {
  const page = await open();
  const requested: string[] = [];
  page.context().on("request", (request) => requested.push(request.url()));
  const scripts = [
    ...["fetch", "XMLHttpRequest", "WebSocket", "importScripts", "Worker", "FontFace", "EventSource"],
    ...["indexedDB", "caches", "navigator", "BroadcastChannel", "postMessage", "setTimeout", "eval"],
    'import("./reached.js")',
    '}; export * from "./reached.js"; {',
    'Function("")',
    '(async () => {}).constructor("")',
  ];
  const allowed = await page.evaluate(
    async (scripts) => {
      const [engine, allowed] = [new passlab.Engine(), [] as string[]];
      for (const script of scripts) {
        if ((await engine.run({ source: "", pipeline: "cse", script })).trace.succeeded) allowed.push(script);
      }
      return allowed;
    },
    [...scripts, "Math.sqrt(2)"],
  );
  expect(allowed).toEqual(["Math.sqrt(2)"]);
  expect(requested.filter((url) => url.includes("reached"))).toEqual([]);
});

test.each(documentedExamples().filter(({ needsBrowser }) => needsBrowser))("$heading", async ({ code, output }) => {
  const page = await open();
  const printed: string[] = [];
  page.on("console", (message) => printed.push(message.text()));
  await page.evaluate(`(async () => { ${code} })()`);
  expect(printed.join("\n").trimEnd()).toBe(output);
});
