import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/command.js";
import { CONTENT_SECURITY_POLICY } from "../../web/page/hosting";
import { ISOLATION_HEADERS, serve } from "../browser/site";
import { eventually, folderWith, useSite, type Visitor } from "./visitor";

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

  /** The site in a folder that also holds a blog, whose picture comes from another origin. */
  async function besideBlog() {
    const pictures = await serve({ headers: {} });
    const folder = folderWith(
      "blog/index.html",
      `<!doctype html><title>Blog</title><img src="${pictures.url}icon.svg">`,
    );
    cpSync(join(root, "dist"), folder, { recursive: true });
    const site = await serve({ folder, headers: {} });
    onTestFinished(() => [pictures, site].forEach(({ close }) => close()));
    return { folder, url: site.url };
  }

  const isIsolated = ({ page }: Visitor) => eventually(() => page.evaluate(() => crossOriginIsolated).catch(String));

  async function showsPicture({ page }: Visitor, url: string): Promise<boolean> {
    await page.goto(url);
    return page.evaluate(() => !crossOriginIsolated && document.querySelector("img")?.naturalWidth !== 0);
  }

  test("a blog in the playground's folder is left alone", async () => {
    const { url } = await besideBlog();
    const user = await visit(url);
    await isIsolated(user).toBe(true);
    await user.sees(".listing").toContain("@scale");
    expect(await showsPicture(user, `${url}blog/`)).toBe(true);
  });

  test("so is the folder's index, when the playground has another name", async () => {
    const { folder, url } = await besideBlog();
    renameSync(join(folder, "index.html"), join(folder, "play.html"));
    cpSync(join(folder, "blog", "index.html"), join(folder, "index.html"));
    const user = await visit(`${url}play.html`);
    await isIsolated(user).toBe(true);
    expect(await showsPicture(user, url)).toBe(true);
  });

  test("the worker replaces one that isolates the whole folder", async () => {
    const { folder, url } = await besideBlog();
    const file = join(folder, "coi-serviceworker.js");
    const current = readFileSync(file);
    writeFileSync(
      file,
      `addEventListener("fetch", (event) => event.request.mode === "navigate" && event.respondWith(
        fetch(event.request).then(({ body }) => new Response(body, { headers: ${JSON.stringify({ ...ISOLATION_HEADERS, "Content-Type": "text/html" })} }))));`,
    );
    const context = await profile();
    const [user, reader] = [await visit(url, context), await visit(`${url}blog/`, context)];
    await isIsolated(user).toBe(true);
    expect(await showsPicture(reader, `${url}blog/`)).toBe(false);

    // Chromium puts an update off at each navigation, so the reader waits for it.
    await reader.page.evaluate(() =>
      navigator.serviceWorker.addEventListener("controllerchange", () => (document.title = "replaced")),
    );
    writeFileSync(file, current);
    await user.page.reload();
    await eventually(() => reader.page.title()).toBe("replaced");
    await eventually(() => showsPicture(reader, `${url}blog/`)).toBe(true);
    await user.page.reload();
    await isIsolated(user).toBe(true);
  });

  test("the site's own service worker is not displaced", async () => {
    const { folder, url } = await besideBlog();
    writeFileSync(join(folder, "theirs.js"), "// A blog's worker.");
    const user = await visit(`${url}blog/`);
    await user.page.evaluate(async () => {
      await navigator.serviceWorker.register("../theirs.js");
      await navigator.serviceWorker.ready;
    });
    await user.page.goto(url);
    await user.sees(".threads").toBe("1 thread");
    expect(await user.page.evaluate(async () => (await navigator.serviceWorker.ready).active?.scriptURL)).toContain(
      "theirs",
    );
  });
});

describe("in a browser that grants little shared memory", () => {
  const { visit } = useSite();

  test("the engine starts with less", async () => {
    const folder = folderWith("index.html", "");
    cpSync(join(root, "dist"), folder, { recursive: true });
    const refusal = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [limits]) {
      if (limits.maximum > 4096) throw new RangeError("Out of memory");
      return new Memory(limits);
    } });`;
    const workers = readdirSync(join(folder, "assets")).filter((file) => /^worker-.*\.js$/.test(file));
    expect(workers).not.toEqual([]);
    for (const file of workers.map((name) => join(folder, "assets", name))) {
      writeFileSync(file, refusal + readFileSync(file, "utf8"));
    }
    const site = await serve({ folder });
    onTestFinished(site.close);
    const user = await visit(site.url);
    await user.sees(".step[data-outcome=changed] .name").toContain("canonicalize");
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
