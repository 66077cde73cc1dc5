// `npm test [-- SUITE...]`: runs every suite but the slowest, or the named ones.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chrome, CHROME_FLAGS, chromedriver, geckodriver } from "./browsers.js";
import { fail, nodeTool, root, run } from "./command.js";
import { stageBrowserTests } from "./stage.js";
import { useNodeModules, useRust, wasmEnvironment, wasmPack } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

/** @param {string} project */
function vitest(project) {
  run(nodeTool("vitest/vitest.mjs", "run", "--project", project));
}

/** @param {string[]} files Those of the page's tests to run, by the start of their names. */
function inFirefox(files) {
  buildWasm("quick");
  run(nodeTool("vite/bin/vite.js", "build"));
  const paths = files.map((file) => `tests/page/${file}`);
  run(nodeTool("vitest/vitest.mjs", "run", "--project", "browser", ...paths), { PASSLAB_BROWSER: "firefox" });
}

/** @type {Record<string, () => unknown>} */
const suites = {
  cargo() {
    useRust();
    // The bindings have tests only in a browser.
    run(["cargo", "test", "--workspace", "--exclude", "passlab-wasm"]);
  },

  async wasm() {
    const drivers = ["--chrome", "--chromedriver", chromedriver(), "--firefox", "--geckodriver", geckodriver()];
    await stageBrowserTests();
    const environment = wasmEnvironment();
    const capabilities = join(environment.CARGO_TARGET_DIR, "webdriver.json");
    mkdirSync(environment.CARGO_TARGET_DIR, { recursive: true });
    writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: chrome(), args: CHROME_FLAGS } }));
    run([wasmPack(), "test", "--mode", "no-install", "--headless", ...drivers, "crate/wasm", "--profile", "quick"], {
      ...environment,
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
      WASM_BINDGEN_TEST_TIMEOUT: "900",
    });
  },

  node() {
    buildWasm("quick");
    vitest("node");
  },

  browser() {
    buildWasm("quick");
    run(nodeTool("vite/bin/vite.js", "build"));
    vitest("browser");
  },

  // What browsers differ in most: storage, the clipboard, service workers, text input and layout.
  firefox: () => inFirefox(["drafts", "hosting", "editors", "embed"]),

  downloads() {
    // It builds both modules.
    run([process.execPath, join(root, "scripts", "compare-modules.js")]);
    run(nodeTool("vite/bin/vite.js", "build"));
    vitest("downloads");
  },

  package() {
    useRust();
    buildWasm("quick");
    vitest("package");
  },
};

/**
 * These take minutes, and run only when they are named.
 * @type {Record<string, () => unknown>}
 */
const slowSuites = {
  "firefox-all": () => inFirefox([""]),

  install() {
    useNodeModules();
    vitest("install");
  },
};

const all = { ...suites, ...slowSuites };
const named = process.argv.slice(2);
const chosen = (named.length > 0 ? named : Object.keys(suites)).map(
  (name) => all[name] ?? fail(`There is no suite "${name}"; choose from ${Object.keys(all).join(", ")}.`),
);
for (const suite of chosen) await suite();
