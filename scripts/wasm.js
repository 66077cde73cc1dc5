// Compiles crate/wasm, and writes its modules, their glue and their manifest to web/lib/wasm.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { nodeTool, root, run } from "./command.js";
import { orderFunctions } from "./function-order.js";
import { adaptGlue } from "./glue.js";
import { useNodeModules, WASM_TARGET, wasmEnvironment } from "./toolchain.js";

export const wasmFolder = join(root, "web", "lib", "wasm");

/** The two modules. `core` lacks the feature `full`, and is what a page fetches first. */
export const MODULES = {
  core: { stem: "core", features: ["--no-default-features"] },
  full: { stem: "passlab", features: [] },
};

/** @typedef {keyof typeof MODULES} ModuleName */

/** @param {ModuleName} name */
export function wasmFile(name) {
  return join(wasmFolder, `${MODULES[name].stem}_bg.wasm`);
}

/**
 * How large an `#[inline]` function may be, and still be inlined. LLVM's own 325 makes code about 15% faster than 75
 * does, and larger, so only the crates that a run spends its time in get it.
 */
const INLINE_THRESHOLDS = {
  "passlab-ir": 325,
  "passlab-rewrite": 325,
  "passlab-syntax": 325,
  "passlab-core": 325,
  "passlab-eval": 110,
};
const USUAL_INLINE_THRESHOLD = 75;

/** @param {number} threshold */
const inlining = (threshold) => `"-Cllvm-args=-inlinehint-threshold=${threshold}"`;

/** What a profile cannot say. The standard library takes its compact algorithms, and panics lose their file and line. */
const FOR_SIZE = [
  "-Zbuild-std-features=optimize_for_size",
  `--config=target.${WASM_TARGET}.rustflags=["-Zlocation-detail=none"]`,
  "-Zprofile-rustflags",
  `--config=profile.wasm.rustflags=[${inlining(USUAL_INLINE_THRESHOLD)}]`,
  ...Object.entries(INLINE_THRESHOLDS).map(
    ([crate, threshold]) => `--config=profile.wasm.package.${crate}.rustflags=[${inlining(threshold)}]`,
  ),
];

/** wasm-opt's `-O2` inlines and reorders, which makes the module smaller but its compressed form 7% larger. */
const CLEAN_UP = `duplicate-function-elimination dce remove-unused-names remove-unused-brs optimize-instructions
  simplify-locals-nostructure coalesce-locals reorder-locals vacuum remove-unused-module-elements
  duplicate-function-elimination strip-debug strip-producers`
  .split(/\s+/)
  .map((pass) => `--${pass}`);

/** `--quick` on the command line trades the module's size and speed for the build's. */
export function requestedProfile() {
  return process.argv.includes("--quick") ? "quick" : "wasm";
}

/**
 * A release has both modules. A quick build has only `full`, which then serves every request.
 * With `PASSLAB_WASM` set to the output folder of an earlier build, that one is used and nothing is compiled.
 * @param {"wasm" | "quick"} profile
 */
export function buildWasm(profile, { withCore = profile === "wasm" } = {}) {
  useNodeModules();
  const prebuilt = process.env.PASSLAB_WASM;
  if (prebuilt) {
    if (resolve(prebuilt) === wasmFolder) return;
    rmSync(wasmFolder, { recursive: true, force: true });
    cpSync(prebuilt, wasmFolder, { recursive: true });
    return;
  }
  if (withCore) compile("core", profile);
  else remove("core");
  compile("full", profile);
  run([process.execPath, join(root, "scripts", "manifest.js")]);
}

/** @param {ModuleName} name */
function remove(name) {
  const { stem } = MODULES[name];
  for (const file of [`.${stem}.built-from`, `${stem}.js`, `${stem}.d.ts`, `${stem}_bg.wasm`, `${stem}_bg.wasm.d.ts`]) {
    rmSync(join(wasmFolder, file), { force: true });
  }
}

/**
 * @param {ModuleName} name
 * @param {"wasm" | "quick"} profile
 */
export function compile(name, profile) {
  const { stem, features } = MODULES[name];
  const environment = wasmEnvironment();
  const build = ["cargo", "build", "--package", "passlab-wasm", "--target", WASM_TARGET, "--profile", profile];
  run([...build, ...features, ...(profile === "wasm" ? FOR_SIZE : [])], environment);

  const compiled = join(environment.CARGO_TARGET_DIR, WASM_TARGET, profile, "passlab_wasm.wasm");
  const stamp = join(wasmFolder, `.${stem}.built-from`);
  const inputs = [compiled, ...["wasm.js", "glue.js", "function-order.js"].map((name) => join(root, "scripts", name))];
  const digest = inputs.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  remove(name);
  run(["wasm-bindgen", compiled, "--target", "web", "--out-dir", wasmFolder, "--out-name", stem], environment);
  adaptGlue(join(wasmFolder, `${stem}.js`));
  rmSync(join(wasmFolder, "snippets"), { recursive: true });
  if (profile === "wasm") {
    run(nodeTool("binaryen/bin/wasm-opt", ...CLEAN_UP, wasmFile(name), "-o", wasmFile(name)));
    orderFunctions(wasmFile(name));
  }
  writeFileSync(stamp, digest);
}
