// `npm test [-- SUITE...]`: runs every suite, or the named ones.

import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chrome, CHROME_FLAGS, chromedriver, geckodriver } from "./browsers.js";
import { fail, nodeTool, root, run } from "./command.js";
import { documentedExamples } from "./examples.js";
import { useRust, wasmEnvironment, wasmPack } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

/** @param {string} project */
function vitest(project) {
  run(nodeTool("vitest/vitest.mjs", "run", "--project", project));
}

/** wasm-pack's server reaches only the crate's own folder. */
function copyLibraryIntoCrate() {
  const library = join(root, "crate", "wasm", "tests", "library");
  run([process.execPath, join(root, "scripts", "package.js"), "--quick"]);
  rmSync(library, { recursive: true, force: true });
  cpSync(join(root, "package", "lib"), library, { recursive: true });
  writeFileSync(join(library, "examples.json"), JSON.stringify(documentedExamples()));
}

/** @type {Record<string, () => void>} */
const suites = {
  cargo() {
    useRust();
    run(["cargo", "test", "--workspace"]);
  },

  wasm() {
    const drivers = ["--chrome", "--chromedriver", chromedriver(), "--firefox", "--geckodriver", geckodriver()];
    copyLibraryIntoCrate();
    const environment = wasmEnvironment();
    const capabilities = join(environment.CARGO_TARGET_DIR, "webdriver.json");
    mkdirSync(environment.CARGO_TARGET_DIR, { recursive: true });
    writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: chrome(), args: CHROME_FLAGS } }));
    run([wasmPack(), "test", "--mode", "no-install", "--headless", ...drivers, "crate/wasm", "--profile", "quick"], {
      ...environment,
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
      WASM_BINDGEN_TEST_TIMEOUT: "180",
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
for (const suite of chosen) suite();
