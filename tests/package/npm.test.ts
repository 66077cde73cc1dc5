import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { nodeTool, root } from "../../scripts/command.js";
import { ISOLATION_HEADERS, launchChrome, serve } from "../browser/site.js";
import { GIT_URL, installApp, NPM_INSTALL, runIn, scratchFolder } from "./install.js";

const FOLDED = expect.stringContaining("arith.constant 3998 : i32");
const PRIVATE = "func.func private @unused() { return }";

let browser: Browser;
beforeAll(async () => void (browser = await launchChrome()));
afterAll(() => browser.close());

async function expectAppToRun(url: string): Promise<void> {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  const shown = await page.locator("body > output:not(:empty)").textContent({ timeout: 100_000 });
  expect(JSON.parse(shown ?? "")).toEqual({
    engine: { text: FOLDED, workers: 2 },
    inWorker: { text: FOLDED, threads: 2 },
    inPage: { text: FOLDED, threads: 1 },
  });
  await page.locator("passlab-playground").getByText("Output").first().waitFor();
}

describe.each([
  ["npm pack", (folder: string) => runIn(folder, ["npm", "pack", "--silent", root]).trim().split("\n").at(-1) ?? ""],
  ["a git URL", () => `git+${GIT_URL}`],
])("installed from %s", (origin, obtain) => {
  const app = scratchFolder();
  const opt = join(app, "node_modules", ".bin", "passlab-opt");
  beforeAll(() => installApp(app, obtain(app)), 600_000);

  test("it runs in Node", () => {
    const script = 'import { optimize } from "./optimize.js"; console.log((await optimize()).text);';
    expect(runIn(app, [process.execPath, "--input-type=module", "--eval", script])).toEqual(FOLDED);
  });

  test("it has types", () => {
    const user = `
      import { Module, type Trace, PassManager } from "passlab";
      import { upgradeCodeBlocks } from "passlab/embed";
      export const trace: Trace = PassManager.parse("cse").run(Module.parse(""));
      // @ts-expect-error
      upgradeCodeBlocks({ theme: "pink" }), Module.parse(1);`;
    writeFileSync(join(app, "user.ts"), user);
    expect(runIn(app, nodeTool("typescript/bin/tsc", "--noEmit", "--strict", "--module", "nodenext", "user.ts"))).toBe(
      "",
    );
  });

  test("its types need none of the DOM's", () => {
    writeFileSync(
      join(app, "server.ts"),
      ["", "/engine", "/embed"].map((entry) => `import "passlab${entry}";`).join(""),
    );
    const types = ["--lib", "es2022", "--types", "node", "--typeRoots", join(root, "node_modules", "@types")];
    const tsc = nodeTool("typescript/bin/tsc", "--noEmit", "--strict", "--module", "nodenext", ...types, "server.ts");
    expect(spawnSync(tsc[0] ?? "", tsc.slice(1), { cwd: app, encoding: "utf8" })).toMatchObject({
      stdout: "",
      status: 0,
    });
  });

  test("a server that renders a page can import the embed", () => {
    const script = 'import { upgradeCodeBlocks } from "passlab/embed"; console.log(upgradeCodeBlocks().length);';
    expect(runIn(app, [process.execPath, "--input-type=module", "--eval", script])).toBe("0\n");
  });

  // Both origins give the same files.
  test.runIf(origin === "npm pack")("it runs in a webpack app", async () => {
    runIn(app, [...NPM_INSTALL, "webpack@5", "webpack-cli"]);
    const flags = ["--mode=production", "--no-performance", "--fail-on-warnings", "--output-path=bundled"];
    runIn(app, ["npx", "--no-install", "webpack", "./main.js", ...flags]);
    const pages = { "index.html": readFileSync(join(app, "index.html"), "utf8") };
    const site = await serve({ folder: join(app, "bundled"), pages });
    onTestFinished(() => site.close());
    await expectAppToRun(site.url);
  });

  test("its passlab-opt reads, writes and fails as the native one does", () => {
    expect(runIn(app, ["npx", "--no-install", "passlab-opt", "--symbol-dce"], PRIVATE)).toBe("module {\n}\n\n");
    runIn(app, [opt, "-o", "out.mlir"], PRIVATE);
    const failed = spawnSync(opt, ["absent.mlir", "-o", "out.mlir"], { cwd: app, encoding: "utf8" });
    expect([failed.status, failed.stderr]).toEqual([1, expect.stringContaining("'absent.mlir': No such file")]);
    expect(readFileSync(join(app, "out.mlir"), "utf8")).toContain("@unused");
  });

  test("its passlab-translate writes LLVM IR", () => {
    const translate = ["npx", "--no-install", "passlab-translate", "--mlir-to-llvmir"];
    expect(runIn(app, translate, "llvm.func @f(i32) -> f64")).toContain("\ndeclare double @f(i32)\n");
  });

  test("its passlab-runner runs a function", () => {
    const source = "func.func @main(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }";
    expect(runIn(app, ["npx", "--no-install", "passlab-runner", "--arguments=7"], source)).toBe("49\n");
  });

  test("its passlab-opt ends quietly on a closed pipe", async () => {
    const child = spawn(opt);
    let complaints = "";
    child.stderr.on("data", (text) => (complaints += text));
    child.stdout.destroy();
    child.stdin.end(PRIVATE);
    expect([(await once(child, "close"))[0], complaints]).toEqual([0, ""]);
  });

  test("it runs in a plain HTML page", async () => {
    // An import map does not reach workers, so the files name the library by its path.
    const paths = { "": "lib/index", "/engine": "lib/engine", "/embed": "embed/embed" };
    const withPaths = (file: string) =>
      readFileSync(join(app, file), "utf8").replace(
        /"passlab(.*?)"/g,
        (_, entry: "") => `"./node_modules/passlab/package/${paths[entry]}.js"`,
      );
    const site = await serve({
      folder: app,
      pages: { "main.js": withPaths("main.js"), "optimize.js": withPaths("optimize.js") },
    });
    onTestFinished(() => site.close());
    await expectAppToRun(site.url);
  });

  describe("it runs in a Vite app", () => {
    const config = { base: "./", server: { headers: ISOLATION_HEADERS, host: "127.0.0.1" }, worker: { format: "es" } };
    beforeAll(() => writeFileSync(join(app, "vite.config.js"), `export default ${JSON.stringify(config)};`));

    test("in development", async () => {
      const [node = "", ...args] = nodeTool("vite/bin/vite.js");
      const server = spawn(node, args, { cwd: app, env: { ...process.env, NO_COLOR: "1" } });
      onTestFinished(() => void server.kill());
      let log = "";
      server.stdout.on("data", (text) => (log += text));
      await expect.poll(() => log, { timeout: 60_000 }).toMatch(/http:\S+\//);
      await expectAppToRun(/http:\S+\//.exec(log)?.[0] ?? "");
    });

    test("once built", async () => {
      runIn(app, nodeTool("vite/bin/vite.js", "build"));
      const site = await serve({ folder: join(app, "dist") });
      onTestFinished(() => site.close());
      await expectAppToRun(site.url);
    });
  });
});
