// The built manual: its links, its pictures and its live examples, and reading it by keyboard or on a phone.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/command.js";
import { eventually, useSite } from "./visitor";

const { visit, profile, url } = useSite();

const folder = join(root, "dist", "manual");
const pages = new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]));
const pagesWith = (text: string) => [...pages].filter(([, html]) => html.includes(text)).map(([file]) => file);

test("every link within the manual leads to a page and a section of it", () => {
  const broken = [...pages].flatMap(([file, html]) =>
    [...html.matchAll(/<a href="([\w-]+\.html)?(?:#([^"]*))?"/g)]
      .filter(([, page = file, id]) => !pages.get(page)?.includes(id ? `id="${id}"` : ""))
      .map(([link]) => `${file}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the pictures load, and no page names the folder that it was built in", async () => {
  const reader = await visit("manual/index.html");
  const widths = await reader.page.evaluate(() => [...document.images].map((image) => image.naturalWidth));
  expect(widths.length).toBeGreaterThan(1);
  expect(widths).not.toContain(0);
  expect([...pagesWith("/@fs"), ...pagesWith(`"${root}`)]).toEqual([]);
});

test.each(pagesWith("<passlab-playground"))("every live example of %s runs without an error", async (file) => {
  const reader = await visit(`manual/${file}`);
  for (const embed of await reader.page.locator("passlab-playground").all()) {
    await embed.scrollIntoViewIfNeeded();
    await embed.locator(".step, .listing, .datum, .problem.error, .banner.error").first().waitFor();
    const failures = embed.locator(".problem.error, .banner.error, .step[data-outcome=failed]");
    expect(await failures.allTextContents()).toEqual([]);
  }
});

test("the first key press offers to skip the menu", async () => {
  const { page } = await visit("manual/embed.html");
  await page.keyboard.press("Tab");
  await eventually(() => page.locator(":focus").textContent()).toBe("Skip to the text");
  expect((await page.locator(":focus").boundingBox())?.y).toBeGreaterThanOrEqual(0);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await eventually(() => page.locator("main :focus").count()).toBe(1);
});

test("on a phone the menu is a tap away, and no table needs scrolling", async () => {
  const reader = await visit("manual/playground.html", await profile({ viewport: { width: 390, height: 760 } }));
  const menu = reader.page.getByRole("navigation");
  await eventually(() => menu.isVisible()).toBe(false);
  await reader.press("Menu");
  await reader.expectAccessible();
  await menu.getByRole("link", { name: "Keys", exact: true }).click();
  await eventually(() => menu.isVisible()).toBe(false);
  await eventually(async () => (await reader.page.locator("#keys").boundingBox())?.y).toBeLessThan(400);

  for (const file of pagesWith("<table")) {
    await reader.page.goto(url(`manual/${file}`));
    const tooWide = await reader.page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll("main > table")]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.textContent?.slice(0, 60)),
    );
    expect(tooWide, file).toEqual([]);
  }
});
