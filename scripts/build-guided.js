// `npm run build:guided`: builds the native tools twice. The first build counts which way each branch goes on sample
// work, and the compiler lays the second out by those counts.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { INPUTS, matmul, OPTIMIZE } from "../bench/inputs.js";
import { fail, findProgram, outputOf, root, run } from "./command.js";
import { program } from "./programs/generate.js";
import { pipeline, TO_LLVM } from "./programs/pipelines.js";
import { Random } from "./programs/random.js";
import { mlirTests } from "./samples.js";
import { useRust } from "./toolchain.js";

const folder = join(root, "target", "guided");
const counting = join(folder, "counting");
const counts = join(folder, "counts");
const profile = join(folder, "passlab.profdata");

/** It must come from the LLVM that rustc has. */
function profileMerger() {
  const major = /LLVM version: (\d+)/.exec(outputOf(["rustc", "-vV"]) ?? "")?.[1];
  return (
    findProgram(`llvm-profdata-${major}`) ??
    fail(`This build needs llvm-profdata-${major}, so run \`sudo apt-get install llvm-${major}\`.`)
  );
}

/**
 * @param {string} target
 * @param {string} flag
 */
function build(target, flag) {
  const environment = { CARGO_TARGET_DIR: target, CARGO_ENCODED_RUSTFLAGS: flag };
  const tools = ["--bin", "passlab-opt", "--bin", "passlab-runner"];
  run(["cargo", "build", "--release", "--package", "passlab-opt", ...tools], environment);
}

/**
 * Runs a tool of the counting build. A run that ends in an error counts too.
 * @param {string} tool
 * @param {string[]} args
 * @param {string} input
 */
function exercise(tool, args, input) {
  const executable = join(counting, "release", tool);
  spawnSync(executable, args, { cwd: counting, input, stdio: ["pipe", "ignore", "ignore"], timeout: 120_000 });
}

/** Code that no sample runs is built as if it were rare, so the samples reach every pass. */
function train() {
  /** @type {(passes: string, input: string) => void} */
  const transform = (passes, input) => exercise("passlab-opt", [`--pass-pipeline=${passes}`], input);
  for (const [name, write] of Object.entries(INPUTS)) transform(OPTIMIZE, write(name === "weights" ? 0.1 : 1));

  for (let seed = 0; seed < 40; seed++) {
    const text = program([seed, seed + 100, seed + 200]);
    transform(`builtin.module(${TO_LLVM})`, text);
    transform(`builtin.module(${pipeline(new Random(`training ${seed}`)).join(",")})`, text);
    exercise("passlab-runner", ["--entry-point-result=i64"], text);
  }
  exercise("passlab-runner", [], matmul(64));

  for (const { flags, text } of mlirTests()) exercise("passlab-opt", flags, text);
}

useRust();
const merger = profileMerger();
build(counting, `-Cprofile-generate=${counts}`);
rmSync(counts, { recursive: true, force: true });
train();
run([merger, "merge", "--output", profile, counts]);
build(folder, `-Cprofile-use=${profile}`);
console.log(`passlab: the tools are in ${join(folder, "release")}`);
