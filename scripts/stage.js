// Copies into crate/wasm what its tests run in a browser, since wasm-pack's server reaches no other folder.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./command.js";

const staged = join(root, "crate", "wasm", "tests", "staged");

export async function stageBrowserTests() {
  rmSync(staged, { recursive: true, force: true });
  run([process.execPath, join(root, "scripts", "package.js"), "--quick"]);
  cpSync(join(root, "package", "lib"), join(staged, "library"), { recursive: true });
  await stageScriptTests();
  stageRustTests();
}

/** They run on the npm package's library as it is, so that stays out of the bundle. */
async function stageScriptTests() {
  const { build } = await import("vite");
  const harness = join(root, "tests", "in-browser");
  const library = { passlab: "../library/index.js", "passlab/engine": "../library/engine.js" };
  await build({
    configFile: false,
    logLevel: "warn",
    resolve: { alias: { vitest: join(harness, "vitest.ts") } },
    build: {
      outDir: join(staged, "scripts"),
      target: "es2022",
      minify: false,
      lib: { entry: join(harness, "run.ts"), formats: ["es"], fileName: "run" },
      rolldownOptions: { external: Object.keys(library), output: { paths: library } },
    },
  });
}

/** In a browser the pool starts asynchronously, and tests come in no fixed order. So each has to await it. */
function stageRustTests() {
  const tests = join(root, "crate", "passlab", "tests", "api");
  const inBrowser = "#[wasm_bindgen_test::wasm_bindgen_test]\nasync $1 crate::start_pool().await;";
  mkdirSync(join(staged, "api"));
  for (const file of readdirSync(tests)) {
    const source = readFileSync(join(tests, file), "utf8");
    writeFileSync(join(staged, "api", file), source.replace(/#\[test\]\s+(fn [^{]*\{)/g, inBrowser));
  }
}
