import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Module, PassManager } from "passlab";
import { expect, test } from "vitest";
import instantiate from "../../web/lib/wasm/passlab.js";
import { TWO_FUNCTIONS } from "../api/samples.js";

test("modules and managers that are never freed do not leak", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { memory } = await instantiate();
  const text = TWO_FUNCTIONS + `\n// ${"-".repeat(200_000)}`;
  const churn = async () => {
    for (let round = 0; round < 50; round++) {
      const module = Module.parse(text);
      // The callback refers to its own manager, which a table of callbacks outside it would keep for ever.
      const manager: PassManager = PassManager.parse("cse").add(() => [manager, module]);
      manager.run(module);
    }
    await setImmediate();
    collect();
    await setImmediate();
    await setImmediate();
  };
  for (let round = 0; round < 3; round++) await churn();
  const settled = memory.buffer.byteLength;
  for (let round = 0; round < 20; round++) await churn();
  expect(memory.buffer.byteLength - settled).toBeLessThan(100 * text.length);
});

test("nor do large ones wait for a collection that nothing asks for", async () => {
  const { memory } = await instantiate();
  const text = `// ${"-".repeat(4_000_000)}`;
  for (let round = 0; round < 200; round++) {
    Module.parse(text);
    await setImmediate();
  }
  expect(memory.buffer.byteLength).toBeLessThan(50 * text.length);
});

test("large constants go with their disposed modules", async () => {
  const { memory } = await instantiate();
  const size = 1_000_000;
  const churn = (from: number, to: number) => {
    for (let round = from; round < to; round++) {
      const digits = round.toString(16).padStart(4, "0") + "a1b2".repeat(size / 2 - 1);
      const module = Module.parse(`%0 = arith.constant dense<"0x${digits}"> : tensor<${size}xi8>`);
      if (round % 2 === 0) PassManager.parse("canonicalize").run(module);
      module.dispose();
    }
  };
  churn(0, 10);
  const settled = memory.buffer.byteLength;
  churn(10, 510);
  expect(memory.buffer.byteLength - settled).toBeLessThan(5 * size);
});
