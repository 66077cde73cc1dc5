import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Module, PassManager } from "passlab";
import { expect, onTestFinished, test } from "vitest";
import { TWO_FUNCTIONS } from "../api/samples.js";

test("the dump tree is a map, and in Node files too", () => {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const manager = PassManager.parse("builtin.module(func.func(cse))").enableIrPrinting({ treePrintingDirPath: folder });
  const { files, log } = manager.run(Module.parse(TWO_FUNCTIONS));
  const path = `${folder}/builtin_module_no-symbol-name/func_func_twice/0_0_cse.mlir`;
  expect(files.get(path)).toContain("func.func @twice");
  expect(readFileSync(path, "utf8")).toBe(files.get(path));
  expect(log).toBe("");
});
