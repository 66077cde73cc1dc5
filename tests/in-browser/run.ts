// Runs the tests of the JavaScript API and of the engine in a browser's worker. crate/wasm/tests/browser.rs calls it.

import { startTests, type Task, type VitestRunnerConfig } from "@vitest/runner";
import { init } from "passlab";

const files = import.meta.glob("../{api,engine}/*.test.ts");

const config: Partial<VitestRunnerConfig> = {
  root: "",
  setupFiles: [],
  sequence: { seed: 0, hooks: "stack", setupFiles: "list" },
  testTimeout: 120_000,
  tags: [],
};

const flatten = (task: Task): Task[] => [task, ...(task.type === "suite" ? task.tasks.flatMap(flatten) : [])];

/** Resolves with the number of tests that passed, or rejects with every failure. */
export async function runTests(threads: number): Promise<number> {
  if ((await init({ threads })).threads !== threads) throw new Error("the library's pool did not start");
  const runner = { config: config as VitestRunnerConfig, importFile: (file: string) => files[file]?.() };
  const tasks = (await startTests(Object.keys(files), runner)).flatMap(flatten);
  const failures = tasks.flatMap(({ name, result }) =>
    (result?.errors ?? []).map(({ message, diff = "" }) => `${name}: ${message}\n${diff}`),
  );
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return tasks.filter(({ type, result }) => type === "test" && result?.state === "pass").length;
}
