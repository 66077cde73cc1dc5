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

test("100,000 ops", { timeout: 600_000 }, async () => {
  const user = await visit();
  const { page } = user;
  await user.sees(".listing").toContain("@scale");
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  const settle = async () => {
    await page.waitForTimeout(1000);
    await eventually(() => page.locator(".busy, [aria-busy=true]").count()).toBe(0);
  };
  const longest: Record<string, string> = {};
  const measure = async (activity: string, act: () => Promise<void>) => {
    await act();
    await settle();
    const most = await tasks.evaluate((durations) => Math.max(0, ...durations.splice(0)));
    longest[activity] = most > 0 ? `${most} ms` : "under 50 ms";
  };

  await measure("opening the file", async () => {
    await user.openFile("large.mlir", largeModule());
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
