// The embed on other people's sites: another origin, and no special headers.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Response } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/command.js";
import { docBuilders } from "../../scripts/toolchain.js";
import { toSnippet } from "../../web/views/export/snippet";
import { serve } from "../browser/site";
import { eventually, folderWith, useSite } from "./visitor";

const { visit, profile, url } = useSite({ headers: { "Access-Control-Allow-Origin": "*" } });

const IR = "func.func @same(%x: i32) -> i32 {\n  %y = arith.andi %x, %x : i32\n  return %y : i32\n}";

async function host(folder: string): Promise<string> {
  const site = await serve({ folder, headers: {} });
  onTestFinished(site.close);
  return site.url;
}

function hostPage(body: string): Promise<string> {
  const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Tutorial</title>';
  return host(folderWith("index.html", `${head}<main><h1>Tutorial</h1>${body}</main>`));
}

const snippet = () => toSnippet(IR, "canonicalize", new URL(url("embed.js")));

test("without JavaScript the IR is readable", async () => {
  const reader = await visit(await hostPage(snippet()), await profile({ javaScriptEnabled: false }));
  await eventually(() => reader.page.locator("passlab-playground").innerText()).toBe(IR);
});

test("embeds cost under 15 KB until they are in view, and then share one engine", async () => {
  const context = await profile();
  const responses: Response[] = [];
  context.on("response", (response) => response.url().startsWith(url()) && responses.push(response));
  const reader = await visit(await hostPage(`<div style="height: 3000px"></div>${snippet()}${snippet()}`), context);
  await reader.page.waitForLoadState("networkidle");
  const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(15_000);

  await reader.page.locator("passlab-playground").last().scrollIntoViewIfNeeded();
  await eventually(() => reader.page.locator(".line.removed").count()).toBe(2);
  expect(reader.page.workers()).toHaveLength(1);
  expect(context.serviceWorkers()).toEqual([]);
  await reader.expectAccessible();
});

test("styles cross an embed's edge in neither direction", async () => {
  const styles =
    "<style>* { font: italic 30px serif; letter-spacing: 5px; text-transform: uppercase } .line { display: none }</style>";
  const reader = await visit(await hostPage(`${styles}<ul class="pane"><li>item</ul>${snippet()}`));
  const line = reader.page.locator(".line.removed");
  const inside = await line.evaluate((element) => {
    const { fontStyle, fontSize, letterSpacing, textTransform, display } = getComputedStyle(element);
    return [fontStyle, fontSize, letterSpacing, textTransform, display];
  });
  expect(inside).toEqual(["normal", "12.5px", "normal", "none", "flex"]);
  await eventually(() => reader.page.locator("ul.pane").evaluate((list) => getComputedStyle(list).display)).toBe(
    "block",
  );
  await eventually(() =>
    reader.page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
  ).toBe(1);
});

test("attributes choose the pipeline, the views, the theme and whether it can be edited", async () => {
  const reader = await visit(await hostPage(snippet()));
  await reader.sees(".line.removed").toContain("arith.andi");
  await reader.page.locator("passlab-playground").evaluate((embed) => {
    const attributes = { pipeline: "cse", views: "input timing", theme: "dark", readonly: "" };
    for (const [name, value] of Object.entries(attributes)) embed.setAttribute(name, value);
  });
  await reader.sees(".table").toContain("CSE");
  await eventually(() => reader.page.locator(".listing, .steps, .pipeline-bar").count()).toBe(0);
  await eventually(() => reader.page.locator(".embed").evaluate((embed) => getComputedStyle(embed).colorScheme)).toBe(
    "dark",
  );
  await reader.editor("Input IR").press("x");
  await reader.reads("Input IR").toBe(IR);
  await reader.page.locator("passlab-playground").evaluate((embed) => embed.setAttribute("views", "input stepz"));
  await reader.sees(".banner").toContain("no view “stepz”");
});

test.each([
  ["a flex row", '<div style="display: flex"><p>Try it:</p>EMBED</div>'],
  ["a centred grid", '<div style="display: grid; place-items: center">EMBED</div>'],
  ["a table cell", "<table><tr><td>Try it:<td>EMBED</table>"],
  ["a float", '<div style="float: left">EMBED</div>'],
])("an embed is wide enough in %s, and fits a phone", async (_, layout) => {
  const reader = await visit(await hostPage(layout.replace("EMBED", () => snippet())));
  await reader.sees(".line.removed").toContain("arith.andi");
  const box = () => reader.page.locator(".embed").boundingBox();
  await eventually(async () => (await box())?.width).toBeGreaterThan(700);
  await reader.page.setViewportSize({ width: 390, height: 700 });
  await eventually(async () => (await box())?.width).toBeLessThan(390);
  expect((await box())?.width).toBeGreaterThan(280);
  await eventually(() => reader.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test("a long run dims the last result, and can be cancelled", async () => {
  const reader = await visit(await hostPage(snippet()));
  await reader.sees(".line.removed").toContain("arith.andi");
  await reader.page.locator("passlab-playground").evaluate((embed, pipeline) => {
    // The worker hears of no further call, as if it were still at work.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = () => void (Worker.prototype.postMessage = post);
    embed.setAttribute("pipeline", pipeline);
  }, "cse");
  const opacity = () => reader.page.locator(".outcome-row").evaluate((row) => Number(getComputedStyle(row).opacity));
  await eventually(opacity).toBeLessThan(1);
  await reader.press("Cancel");
  await reader.sees(".banner").toContain("cancelled");
  await reader.press("Run again");
  await reader.sees(".step.pass .name").toMatch(/^cse/);
  await eventually(opacity).toBe(1);
});

test("the IR stays while the engine cannot be loaded", async () => {
  const context = await profile();
  await context.route("**/*.wasm", (route) => route.abort());
  const reader = await visit(await hostPage(snippet()), context);
  await reader.sees(".failure").toContain("could not be loaded");
  await eventually(() => reader.page.locator("passlab-playground > pre").isVisible()).toBe(true);
  await context.unroute("**/*.wasm");
  await reader.press("Try again");
  await reader.sees(".line.removed").toContain("arith.andi");
  await reader.sees(".failure").toBe("");
});

test("an edit can be reset, or taken to the playground", async () => {
  const reader = await visit(await hostPage(snippet()));
  await reader.sees(".line.removed").toContain("arith.andi");
  await reader.sees(".embed-footer").toBe("Open in playground");
  const link = () => reader.page.getByRole("link", { name: "Open in playground" }).getAttribute("href");
  const authored = await link();
  await reader.paste("Input IR", IR.replace("@same", "@mine"));
  await reader.sees(".listing").toContain("@mine");
  await eventually(link).not.toBe(authored);
  const user = await visit((await link()) ?? "");
  await user.sees("main .listing").toContain("@mine");

  await reader.press("Reset");
  await reader.reads("Input IR").toBe(IR);
  await reader.sees(".listing").toContain("@same");
  await reader.press("Undo");
  await reader.reads("Input IR").toContain("@mine");
  await reader.page.locator("passlab-playground").evaluate((embed) => embed.setAttribute("playground", "/ours/"));
  await eventually(link).toContain("/ours/#v1.");
});

const CAPTURED = join(root, "tests/page/sites/captured");
const CAPTURED_IR = IR.replaceAll("i32", "vector<4xi32>").replace("\n  return", "\n\n  return");

test.each(readdirSync(CAPTURED))("each block of IR in %s is upgraded, with its text and no other", async (file) => {
  const html = readFileSync(join(CAPTURED, file), "utf8");
  const blocks = html.split("@same").length - 1;
  const call = `import { upgradeCodeBlocks } from "${url("embed.js")}";
    upgradeCodeBlocks({ views: "input" });
    upgradeCodeBlocks();`;
  const reader = await visit(await hostPage(`${html}<script type="module">${call}</script>`));
  await eventually(() => reader.page.locator("passlab-playground").count()).toBe(blocks);
  await reader.sees(".cm-line").toBe(Array(blocks).fill(CAPTURED_IR).join("\n"));
  // No column of line numbers is left beside them.
  await eventually(() => reader.page.locator("pre:visible").allTextContents()).not.toContainEqual(
    expect.stringMatching(/^1\s+2/),
  );
});

test.each([
  ["sphinx", "_static", ["sphinx-build", "--quiet", "--fail-on-warning", ".", "site"]],
  ["mkdocs", "docs", ["mkdocs", "build", "--quiet"]],
])("one call upgrades the mlir blocks of a site built by %s", async (name, scripts, [program = "", ...args]) => {
  const call = `import { upgradeCodeBlocks } from "${url("embed.js")}";\nupgradeCodeBlocks();\n`;
  const folder = folderWith(`${scripts}/passlab.js`, call);
  cpSync(join(root, "tests/page/sites", name), folder, { recursive: true });
  execFileSync(join(docBuilders(), program), args, { cwd: folder });

  const reader = await visit(await host(join(folder, "site")));
  await reader.sees(".line.removed").toContain("arith.andi %x, %x : vector<4xi32>");
  await eventually(() => reader.page.locator("passlab-playground").count()).toBe(1);
  // Both themes have shortcuts among these keys.
  await reader.editor("Input IR").pressSequentially("// n s p ? ");
  await reader.reads("Input IR").toMatch(/^\/\/ n s p \? func/);
});
