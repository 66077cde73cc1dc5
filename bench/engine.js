// `node bench/engine.js`: measures the library in package/, in Chrome, beside the native mlir-opt.

import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { chrome, CHROME_FLAGS } from "../scripts/browsers.js";
import { fail, root } from "../scripts/command.js";
import { alternate, inputFile, print, printRatio } from "./figures.js";
import { matmul, OPTIMIZE } from "./inputs.js";
import { measure, REFERENCE, requireReferenceOutput } from "./process.js";

/** Chrome replaces its quick first compilation of the hot functions during these runs. */
const WARM_UPS = 3;

const server = await preview({
  configFile: false,
  root,
  logLevel: "warn",
  build: { outDir: root },
  preview: {
    host: "127.0.0.1",
    port: 0,
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
const browser = await chromium.launch({ executablePath: chrome(), args: CHROME_FLAGS });
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls?.local[0]}bench/browser/index.html`);

/** @type {(job: string) => Promise<{ time: number, passes: number }>} */
const inBrowser = (job) => page.evaluate(job);

for (const name of /** @type {const} */ (["wide", "long"])) {
  const file = inputFile(name);
  const args = [`--pass-pipeline=${OPTIMIZE}`, file];
  await page.evaluate((request) => Object.assign(window, { request }), {
    source: readFileSync(file, "utf8"),
    pipeline: OPTIMIZE,
  });
  const jobs = { plain: "jobs.plain(request, 2)", alone: "jobs.plain(request, 1)", traced: "jobs.traced(request)" };
  for (const job of Object.values(jobs)) {
    await inBrowser(job);
    requireReferenceOutput(`${await page.evaluate("jobs.output")}\n`, ...args);
  }
  const of = await alternate(
    {
      theirs: () => ({ time: measure(REFERENCE, ...args).time, passes: NaN }),
      plain: () => inBrowser(jobs.plain),
      alone: () => inBrowser(jobs.alone),
      traced: () => inBrowser(jobs.traced),
    },
    WARM_UPS,
  );
  printRatio(`${name}: native mlir-opt's time over Chrome's`, of("theirs", "time"), of("plain", "time"), "ms");
  printRatio(`${name}: the page's full trace over a plain run`, of("traced", "time"), of("plain", "time"), "ms");
  if (name === "wide") {
    printRatio("wide: the pipeline on one worker over two", of("alone", "passes"), of("plain", "passes"), "ms");
  }
}
await page.evaluate((source) => Object.assign(window, { source }), matmul(128));
const running = await alternate({ ours: () => inBrowser("jobs.call(source)") }, WARM_UPS);
if ((await page.evaluate("jobs.output")) !== "128") fail("The matmul gives another value than 128.");
print("a 128-cubed matmul in Chrome", `${running("ours", "time").toFixed(0)} ms`);

await browser.close();
await server.close();
