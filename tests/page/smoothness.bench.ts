// Prints the longest task on the page's thread while someone works on 100,000 ops. It measures, and judges nothing.

import { test } from "vitest";
import { eventually, useSite } from "./visitor";

const { visit } = useSite();

const [FUNCTIONS, OPS] = [1000, 100];

/** In each group of four ops, one folds and one repeats another. */
function largeModule(): string {
  const group = (n: number) => `    %a${n} = arith.muli %v${n}, %y : i32
    %b${n} = arith.muli %v${n}, %y : i32
    %c${n} = arith.andi %b${n}, %b${n} : i32
    %v${n + 1} = arith.addi %a${n}, %c${n} : i32\n`;
  const body = Array.from({ length: OPS / 4 }, (_, n) => group(n)).join("");
  const func = (index: number) =>
    `  func.func @f${index}(%v0: i32, %y: i32) -> i32 {\n${body}    return %v${OPS / 4} : i32\n  }\n`;
  return `module {\n${Array.from({ length: FUNCTIONS }, (_, index) => func(index)).join("")}}\n`;
}

interface TraceEvent {
  name: string;
  tid: number;
  args: { name?: string };
  /** Microseconds on the clock, and of those on a core. */
  dur?: number;
  tdur?: number;
}

/** Time on a core is what the page costs. Time on the clock also counts waiting for one, on a busy machine. */
function longestTask(events: TraceEvent[]) {
  const threads = events.filter(({ args }) => args.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && threads.includes(tid));
  const most = (field: "dur" | "tdur") =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000);
  return { "ms on a core": most("tdur"), "ms on the clock": most("dur") };
}

test("100,000 ops", { timeout: 600_000 }, async () => {
  const source = largeModule();
  const user = await visit();
  const { page } = user;
  await user.sees(".listing").toContain("@scale");
  const settle = async () => {
    await page.waitForTimeout(1000);
    await eventually(() => page.locator(".busy, [aria-busy=true]").count()).toBe(0);
  };
  const browser = page.context().browser();
  const longest: Record<string, unknown> = {};
  const measure = async (activity: string, act: () => Promise<void>) => {
    await browser?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
    await act();
    await settle();
    longest[activity] = longestTask(JSON.parse(String(await browser?.stopTracing())).traceEvents);
  };

  await measure("opening the file", async () => {
    await user.openFile("large.mlir", source);
    await user.sees(".listing").toContain("@f0");
  });
  await measure("typing", async () => {
    await page.locator(".input .cm-line").first().click();
    await page.keyboard.type(" // a comment, typed", { delay: 100 });
  });
  await measure("stepping", async () => {
    for (let step = 0; step < 6; step++) {
      await page.locator(".step-tree").press("ArrowUp");
      await settle();
    }
  });
  await measure("side by side, scrolling", async () => {
    await page.locator(".step-tree").press("End");
    await page.locator(".choice >> text=Side by side").click();
    await settle();
    await page.locator(".listing").hover();
    for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, 50_000);
  });
  await measure("reports", async () => {
    await page.locator(".choice >> text=By function").click();
    await page.locator(".tabs >> text=Workers").click();
  });
  console.table(longest);
});
