import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/command.js";
import { CONTENT_SECURITY_POLICY } from "../../web/page/hosting";
import { ISOLATION_HEADERS } from "../browser/site";
import { eventually, useSite } from "./visitor";

describe("on a host that sets no headers", () => {
  const { visit, profile } = useSite({ headers: {} });

  test.runIf(availableParallelism() > 1)("the page gets threads", async () => {
    const { page } = await visit("#example=threads");
    // The page reloads once, perhaps in the middle of a look at it.
    await eventually(() => page.locator(".threads").innerText().catch(String)).toMatch(/\d+ threads/);
  });

  test("without service workers, it runs on one thread and says so", async () => {
    const context = await profile();
    await context.addInitScript("delete Navigator.prototype.serviceWorker");
    const user = await visit("", context);
    await user.sees(".threads").toBe("1 thread");
    await user.sees(".listing").toContain("@scale");
  });
});

describe("on a host that sends the strict policy as a header", () => {
  const { visit } = useSite({ headers: { ...ISOLATION_HEADERS, "Content-Security-Policy": CONTENT_SECURITY_POLICY } });

  test("a JS pass runs", async () => {
    const user = await visit("#example=js");
    await user.sees(".line.added").toContain("arith.shli");
  });

  test("the manual runs its examples, and lists the registry", async () => {
    const reader = await visit("manual/playground.html");
    await reader.sees("passlab-playground .line.removed").toContain("arith.constant 1");
    await reader.expectAccessible();
    await reader.page.getByRole("link", { name: "Pass reference" }).first().click();
    await reader.sees("main").toMatch(/canonicalize.*top-down.*num-cse'd/s);
    await reader.page.getByRole("link", { name: "Op reference" }).first().click();
    await reader.sees("main").toMatch(/arith\.addi.*func\.func \(anchor\)/s);
  });
});

test("every link within the manual leads to a page and a section of it", () => {
  const folder = join(root, "dist", "manual");
  const pages = new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]));
  const broken = [...pages].flatMap(([file, html]) =>
    [...html.matchAll(/<a href="([\w-]+\.html)?(?:#([^"]*))?"/g)]
      .filter(([, page = file, id]) => !pages.get(page)?.includes(id ? `id="${id}"` : ""))
      .map(([link]) => `${file}: ${link}`),
  );
  expect(broken).toEqual([]);
});
