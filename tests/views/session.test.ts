import type { Engine, RunRequest } from "passlab/engine";
import { expect, test, vi } from "vitest";
import { EMPTY_WORKSPACE } from "../../web/views/link";
import { Session } from "../../web/views/session";

test.each(["succeeds", "crashes"])("a slow run that %s after a newer one has ended changes nothing", async (end) => {
  // This engine ignores its signal, and answers in whatever order the test says.
  const runs: { answer(): void; crash(): void }[] = [];
  const engine = {
    run: (request: RunRequest) =>
      new Promise((resolve, reject) => {
        runs.push({
          answer: () => resolve({ request, trace: { diagnostics: [], executions: [] } }),
          crash: () => reject("crash"),
        });
      }),
    readSource: async () => ({ commands: [], chunks: [] }),
    readPipeline: async () => ({ diagnostics: [], missing: [] }),
    ready: async () => ({ threads: 1 }),
    registry: async () => ({ passes: [], pipelines: [], ops: [] }),
  };
  const session = new Session(engine as unknown as Engine);
  session.workspace.value = { ...EMPTY_WORKSPACE, pipeline: "slow" };
  const slow = session.runNow();
  await vi.waitUntil(() => runs.length === 1);
  session.open({ ...EMPTY_WORKSPACE, pipeline: "quick" });
  await vi.waitUntil(() => runs.length === 2);
  runs[1]?.answer();
  await vi.waitUntil(() => session.activity.value === "idle");

  runs[0]?.[end === "succeeds" ? "answer" : "crash"]();
  await slow;
  expect([session.run.value?.request.pipeline, session.fault.value]).toEqual(["quick", undefined]);
});
