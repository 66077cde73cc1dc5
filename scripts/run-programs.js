// Checks that passes keep the meaning of the programs in tests/programs.
//
// Each `// PIPELINE:` line of a program is run by passlab-opt on its functions. mlir-opt lowers what is left, and
// mlir-runner must return the same as for the program as written.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "./command.js";
import { nativeTool } from "./native.js";

const TO_LLVM = [
  "--convert-linalg-to-loops",
  "--expand-strided-metadata",
  "--lower-affine",
  "--convert-scf-to-cf",
  "--convert-to-llvm",
  "--reconcile-unrealized-casts",
];

/**
 * @param {string} input
 * @param {string[]} command
 */
function pipe(input, [program = "", ...args]) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { input, encoding: "utf8" });
  return status === 0 ? stdout : fail(`\`${[program, ...args].join(" ")}\` failed: ${error?.message ?? stderr}`);
}

/** @param {string} text */
function resultOf(text) {
  return pipe(pipe(text, ["mlir-opt-22", ...TO_LLVM]), ["mlir-runner-22", "--entry-point-result=i64"]).trim();
}

const opt = nativeTool();
const folder = join(root, "tests", "programs");

for (const name of readdirSync(folder)) {
  const text = readFileSync(join(folder, name), "utf8");
  const [unchanged, expected] = [pipe(text, [opt]), resultOf(text)];
  for (const [, pipeline] of text.matchAll(/^\/\/ PIPELINE: (.*)$/gm)) {
    const transformed = pipe(text, [opt, `--pass-pipeline=builtin.module(func.func(${pipeline}))`]);
    if (transformed === unchanged) fail(`${pipeline} changes nothing in ${name}.`);
    const result = resultOf(transformed);
    if (result !== expected) fail(`After ${pipeline}, ${name} returns ${result} instead of ${expected}.`);
    console.log(`ok ${name}: ${pipeline}`);
  }
}
