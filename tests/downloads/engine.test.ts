// What an engine and the page fetch, and when.

import type { Download } from "passlab/engine";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { useEnginePage } from "../browser/engine-page.js";

const open = useEnginePage();
const small = { source: "func.func private @f()", pipeline: "symbol-dce" };
const large = { source: "func.func @f() { affine.for %i = 0 to 4 {} return }", pipeline: "lower-affine" };

const FULL = "**/passlab_bg*.wasm";

function modulesFetchedBy(page: Page): string[] {
  const names: string[] = [];
  page.context().on("request", (request) => names.push(...(/\w+(?=_bg.*\.wasm$)/.exec(request.url()) ?? [])));
  return names;
}

/** Holds the full module back until the function that this returns is called. */
async function holdBackFull(page: Page): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(FULL, (route) => released.then(() => route.continue()));
  return release;
}

test("the full module comes when it is needed, once, and earlier runs go on answering", async () => {
  const page = await open();
  const fetched = modulesFetchedBy(page);
  const engine = await page.evaluateHandle(() => new passlab.Engine({ threads: 2 }));
  const first = await engine.evaluateHandle((engine, request) => engine.run(request), small);
  const advice = await engine.evaluate((engine) => engine.checkPipeline({ pipeline: "lower-afine" }));
  expect(advice.diagnostics[0]?.message).toContain("did you mean 'lower-affine'?");
  expect(fetched).toEqual(["core"]);

  const output = async (request: typeof small) =>
    (await engine.evaluate(async (engine, request) => (await engine.run(request)).ir("output"), request)).text;
  expect(await output(large)).toContain("scf.for");
  expect(await output(small)).not.toContain("@f");
  expect((await first.evaluate((run) => run.ir("input"))).text).toContain("@f");
  expect(fetched).toEqual(["core", "passlab"]);
});

test("the registry needs no module, and a first run that needs everything skips core", async () => {
  const page = await open();
  const fetched = modulesFetchedBy(page);
  const engine = await page.evaluateHandle(() => new passlab.Engine({ threads: 1 }));
  const { passes } = await engine.evaluate((engine) => engine.registry());
  expect(passes.map(({ argument }) => argument)).toContain("lower-affine");
  expect(fetched).toEqual([]);
  const seen = await engine.evaluate(async (engine, request) => {
    const seen: (Download | undefined)[] = [];
    engine.watchDownloads((download) => seen.push(download));
    await engine.run(request);
    return seen;
  }, large);
  expect(fetched).toEqual(["passlab"]);
  expect([seen[0], seen[1]?.module, seen[1]?.loaded, seen.at(-1)]).toEqual([undefined, "full", 0, undefined]);
  expect(seen.at(-2)?.loaded).toBeGreaterThan(0);
});

test("suggestions draw on every pass", async () => {
  const page = await open();
  const source = `func.func @f(%m: memref<8xf32>) -> memref<4xf32, strided<[1]>> {
    %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
    return %0 : memref<4xf32, strided<[1]>>
  }`;
  const candidates = await page.evaluate(
    async (source) => (await new passlab.Engine({ threads: 1 }).run({ source, pipeline: "" })).scheduleSpace(),
    source,
  );
  expect(candidates.map(({ pass }) => pass)).toContain("expand-strided-metadata");
});

test("core serves on while the full module fails or is slow", async () => {
  const page = await open();
  const engine = await page.evaluateHandle(() => new passlab.Engine({ threads: 1 }));
  const attempt = (request: typeof small, patience = 100_000) =>
    engine.evaluate(
      (engine, { request, patience }) => failureOf(engine.run(request, { signal: AbortSignal.timeout(patience) })),
      { request, patience },
    );
  await page.context().route(FULL, (route) => route.fulfill({ status: 503 }));
  expect(await attempt(large)).toMatch(/^load: .*503/);
  expect(await attempt(small)).toBe("no failure");

  await page.context().unrouteAll();
  const release = await holdBackFull(page);
  expect(await attempt(large, 200)).toMatch(/^TimeoutError/);
  expect(await attempt(small)).toBe("no failure");
  release();
  expect(await attempt(large)).toBe("no failure");
});

test("the page shows the download", async () => {
  const page = await open();
  const fetched = modulesFetchedBy(page);
  const release = await holdBackFull(page);
  await page.goto(new URL("./", page.url()).href);
  await page.locator(".listing").waitFor();
  expect(fetched).toEqual(["core"]);

  await page.getByRole("textbox", { name: "Pipeline" }).fill("convert-scf-to-cf,convert-to-llvm");
  const progress = page.getByRole("progressbar", { name: "Loading all dialects and passes…" });
  await progress.waitFor();
  release();
  await page.locator(".listing", { hasText: "llvm.func" }).waitFor();
  expect(await progress.count()).toBe(0);
});
