// `npm test [-- SUITE...]`: runs every suite, or the named ones.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chrome, CHROME_FLAGS, chromedriver, geckodriver } from "./browsers.js";
import { fail, nodeTool, root, run } from "./command.js";
import { stageBrowserTests } from "./stage.js";
import { useRust, wasmEnvironment, wasmPack } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

/** @param {string} project */
function vitest(project) {
  run(nodeTool("vitest/vitest.mjs", "run", "--project", project));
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

const named = process.argv.slice(2);
const chosen = (named.length > 0 ? named : Object.keys(suites)).map(
  (name) => suites[name] ?? fail(`There is no suite "${name}"; choose from ${Object.keys(suites).join(", ")}.`),
);
for (const suite of chosen) await suite();
