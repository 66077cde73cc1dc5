import { expect, test } from "vitest";
import { newEngine, scriptWith } from "./samples.js";

const request = { source: "func.func private @saved() { return }", pipeline: "cse" };

test("a script's passes exist for its own request only", async () => {
  const [engine, script] = [newEngine(), scriptWith("")];
  const has = async (script?: string) =>
    (await engine.registry({ script })).passes.some(({ argument }) => argument === "mine");
  const check = async (script?: string) => (await engine.checkPipeline({ pipeline: "mine", script })).canonical;
  expect([await has(script), await check(script), await has(), await check()]).toEqual([
    true,
    "any(mine)",
    false,
    undefined,
  ]);
});

test("a script has no global that reaches the network, storage or another window", async () => {
  const names =
    `fetch XMLHttpRequest WebSocket WebTransport EventSource importScripts Worker FontFace fonts Notification
    indexedDB caches navigator location BroadcastChannel MessageChannel postMessage addEventListener setTimeout eval
    Blob URL Math`.split(/\s+/);
  const script = `throw ${JSON.stringify(names)}.filter((name) => name in globalThis).join();`;
  const { diagnostics } = (await newEngine().run({ ...request, script })).trace;
  expect(diagnostics.map(({ message }) => message)).toEqual(["Math"]);
});

test.each([
  ['import("./absent.js")', "SyntaxError"],
  ['}; export * from "./absent.js"; {', "SyntaxError"],
  ['Function("")', "EvalError"],
  ['(async () => {}).constructor("")', "EvalError"],
  ['(function* () {}).constructor("")', "EvalError"],
  ['(async function* () {}).constructor("")', "EvalError"],
])("a script cannot load code by %s", async (script, kind) => {
  const { diagnostics } = (await newEngine({ threads: 1 }).run({ ...request, script })).trace;
  expect(diagnostics[0]?.message).toMatch(kind === "EvalError" ? /^EvalError/ : /^SyntaxError|^a script cannot/);
});

test("what a script does to its worker reaches no other request", async () => {
  const engine = newEngine();
  const earlier = await engine.run(request);
  const meddling = 'String.prototype.replace = () => "throw 1"; Object.prototype.printGenericOpForm = true;';
  const meddle = () => engine.run({ source: "", pipeline: "cse", script: meddling });

  await meddle();
  expect((await engine.run({ ...request, script: scriptWith("") })).trace.diagnostics).toEqual([]);
  await meddle();
  expect((await (await engine.run(request)).ir("output")).text).toContain("func.func private @saved");
  await meddle();
  expect((await earlier.ir("output")).text).toContain("func.func private @saved");
});
