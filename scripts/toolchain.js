// Finds each tool that the build needs, and installs it into a cache folder if it is missing.

import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { attempt, fail, findProgram, outputOf, root } from "./command.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const OLDEST_RUST = 90;
const CONDA_RUST = "1.96";
const CARGO_FUZZ = "0.13.2";
const WASM_PACK = "0.14";

const cache = process.env.PASSLAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "passlab");

/** @param {string} folder */
function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * The `bin` folder of a tool in the cache, or undefined if it cannot be installed.
 * @param {string} name
 * @param {(prefix: string) => boolean} install
 */
function cached(name, install) {
  const prefix = join(cache, name);
  // Written last, so that an interrupted installation is done again.
  const marker = join(prefix, ".installed");
  if (!existsSync(marker)) {
    console.error(`passlab: installing ${name} into ${cache}`);
    if (!install(prefix)) return undefined;
    writeFileSync(marker, "");
  }
  return join(prefix, "bin");
}

/**
 * @param {string} name
 * @param {string[]} packages
 */
export function fromConda(name, packages) {
  const micromamba = process.env.MAMBA_EXE ?? "micromamba";
  const create = [micromamba, "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  return cached(name, (prefix) => attempt([...create, "--prefix", prefix, ...packages]));
}

/**
 * Installs system packages where that needs no password, as in a container.
 * @param {string[]} packages
 */
export function fromApt(packages) {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return false;
  console.error(`passlab: installing ${packages.join(" and ")} with apt-get`);
  const install = ["apt-get", "install", "--yes", "-qq", ...packages];
  return attempt(["apt-get", "update", "-qq"]) && attempt(install, { DEBIAN_FRONTEND: "noninteractive" });
}

/**
 * Builds a program without optimization, which takes a third of the time.
 * @param {string} crate
 * @param {string} version
 * @param {string[]} flags
 */
function fromCargo(crate, version, ...flags) {
  const install = ["cargo", "install", crate, "--version", version, "--no-default-features", "--debug", ...flags];
  const environment = { CARGO_PROFILE_DEV_DEBUG: "0" };
  return cached(`${crate}-${version}`, (prefix) => attempt([...install, "--root", prefix], environment));
}

function condaRust() {
  const packages = ["rust", "rust-src", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${CONDA_RUST}`);
  return (
    fromConda(`rust-${CONDA_RUST}`, packages) ??
    fail(
      `Rust with its WebAssembly target is missing, so install rustup (https://rustup.rs) and run ` +
        `\`rustup update stable && rustup component add rust-src && rustup target add ${WASM_TARGET}\`.`,
    )
  );
}

function hasRecentRust() {
  return Number(outputOf(["rustc", "--version"])?.split(".")[1]) >= OLDEST_RUST;
}

function rustHasWasmTarget() {
  const libraries = join(outputOf(["rustc", "--print", "sysroot"]) ?? "", "lib", "rustlib");
  return existsSync(join(libraries, WASM_TARGET)) && existsSync(join(libraries, "src", "rust", "library"));
}

function rustupAddsWasmTarget() {
  const additions = [
    ["component", "add", "rust-src"],
    ["target", "add", WASM_TARGET],
  ];
  return additions.every((addition) => outputOf(["rustup", ...addition]) !== undefined);
}

/** Puts a `cargo` for native builds on the PATH: the user's own, if it is recent enough. */
export function useRust() {
  if (!hasRecentRust()) addToPath(condaRust());
}

/** The environment in which `cargo` builds threaded WebAssembly, and `wasm-bindgen` is on the PATH. */
export function wasmEnvironment() {
  useRust();
  const settledOnConda = existsSync(join(cache, `rust-${CONDA_RUST}`));
  const ownRust = rustHasWasmTarget() || (!settledOnConda && rustupAddsWasmTarget());
  addToPath(wasmBindgen());
  return {
    PATH: ownRust ? process.env.PATH : condaRust() + delimiter + process.env.PATH,
    // A folder of its own, since two compilers that share one rebuild each other's build scripts.
    CARGO_TARGET_DIR: join(root, "target", "wasm"),
    // The standard library ships without atomics. These let a stable compiler rebuild it.
    RUSTC_BOOTSTRAP: "1",
    CARGO_UNSTABLE_BUILD_STD: "panic_abort,std",
    // It would replace the flags in .cargo/config.toml.
    RUSTFLAGS: undefined,
  };
}

/** The program must have the very version of the crate. */
function wasmBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? fail("Cargo.lock lacks wasm-bindgen.");
  return (
    fromCargo("wasm-bindgen-cli", version) ??
    fail(
      "wasm-bindgen did not build, most likely for want of a C compiler: run `sudo apt-get install build-essential`.",
    )
  );
}

export function wasmPack() {
  const own = findProgram("wasm-pack");
  if (own) return own;
  const folder =
    fromConda(`wasm-pack-${WASM_PACK}`, [`wasm-pack=${WASM_PACK}`]) ??
    fromCargo("wasm-pack", `${WASM_PACK}.0`) ??
    fail("wasm-pack could not be installed, so run `cargo install wasm-pack`.");
  return join(folder, "wasm-pack");
}

/** Puts `cargo fuzz` on the PATH. */
export function useCargoFuzz() {
  useRust();
  if (findProgram("cargo-fuzz")) return;
  const folder = fromCargo("cargo-fuzz", CARGO_FUZZ, "--locked");
  addToPath(folder ?? fail("cargo-fuzz did not build, so run `cargo install cargo-fuzz --locked`."));
}

/** The folder of `sphinx-build` and `mkdocs`, whose sites the embed is tested in. */
export function docBuilders() {
  const packages = ["sphinx>=7,<10", "mkdocs>=1.6,<2"];
  /** @param {string} prefix */
  const fromPip = (prefix) =>
    attempt(["python3", "-m", "venv", "--clear", prefix]) &&
    attempt([join(prefix, "bin", "pip"), "install", "--quiet", "--disable-pip-version-check", ...packages]);
  return (
    cached("doc-builders", fromPip) ??
    fromConda("doc-builders-conda", packages) ??
    fail("The embed's tests need Sphinx and MkDocs, so run `sudo apt-get install python3-venv`.")
  );
}

/** Installs the npm packages, unless those of this lock file are there. */
export function useNodeModules() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) fail("Node 20.19 or later is needed, so run `nvm install --lts`.");
  const folder = join(root, "node_modules");
  // `npm ci` would empty a linked folder, which other checkouts may be using.
  if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const stamp = join(folder, ".passlab-lock");
  const lock = createHash("sha256")
    .update(readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // The lock file is npm's, but pnpm and Yarn name themselves in this variable too.
  const caller = process.env.npm_execpath ?? "";
  const npm = basename(caller) === "npm-cli.js" ? [process.execPath, caller] : ["npm"];
  // The settings of an outer `npm install --global` or `--dry-run` reach this one through the environment.
  const here = ["--global=false", "--location=project", `--prefix=${root}`, "--dry-run=false"];
  if (!attempt([...npm, "ci", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])) {
    fail("The npm packages could not be installed, so run `npm ci` to see why.");
  }
  writeFileSync(stamp, lock);
}
