// The synchronous API in a worker, where it has a pool.

import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/command.js";
import { ISOLATION_HEADERS, launchChrome } from "./site.js";

test("a trap on a thread of the pool reaches the caller, which can still dispose its module", async () => {
  const server = await createServer({
    configFile: false,
    root,
    logLevel: "error",
    optimizeDeps: { noDiscovery: true },
    server: { headers: ISOLATION_HEADERS, host: "127.0.0.1", hmr: false, watch: null },
  });
  onTestFinished(() => server.close());
  const script = `${(await server.listen()).resolvedUrls?.local[0]}tests/browser/trapping-worker.ts`;
  const browser = await launchChrome();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  // Any document with the headers will do.
  await page.goto(script);
  const outcome = await page.evaluate(
    (script) =>
      new Promise((resolve) => {
        const worker = new Worker(script, { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message);
      }),
    script,
  );
  expect(outcome).toBe("RuntimeError with 2 threads");
});
