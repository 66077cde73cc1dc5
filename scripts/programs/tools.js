// Transforming a program with passlab-opt, and running it with mlir-opt and mlir-runner.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { nativeTool } from "../native.js";
import { TO_LLVM } from "./pipelines.js";

const OPT = nativeTool();
/** The library with `memrefCopy`, which a copy between strided buffers calls. It lies beside the runner. */
const RUNTIME = join(
  realpathSync(pipe("", ["which", "mlir-runner-22"]).trim()),
  "../../lib/libmlir_c_runner_utils.so.22.1",
);

/**
 * The output of a command. It throws if the command fails, or does not end within two minutes.
 * @param {string} input
 * @param {string[]} command
 */
function pipe(input, [program = "", ...args]) {
  const options = { input, maxBuffer: 1 << 28, timeout: 120_000 };
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed: ${signal ?? error?.message ?? stderr.split("\n")[0]}`);
  return stdout;
}

/**
 * The result is in the generic form, since mlir-opt cannot read back every `cf.switch` that it prints.
 * @param {string} program
 * @param {string} pipeline
 * @param {string[]} flags
 */
export function transformed(program, pipeline, ...flags) {
  return pipe(program, [OPT, `--pass-pipeline=${pipeline}`, "--mlir-print-op-generic", ...flags]);
}

/**
 * The first error or warning of `--check-each`, which also warns of a step that it could not run. The passes' own
 * warnings do not count.
 * @param {string} input
 * @param {string} pipeline
 */
export function remarksOfCheck(input, pipeline) {
  /** @param {string[]} flags */
  const runWith = (...flags) =>
    spawnSync(OPT, [`--pass-pipeline=${pipeline}`, ...flags, "-o", devNull], {
      input,
      timeout: 120_000,
      encoding: "utf8",
    });
  const { status, stderr } = runWith("--check-each");
  const remarks = stderr.match(/^.*\b(error|warning): .*/gm) ?? [];
  const ofPasses = status === 0 && remarks.length > 0 ? runWith().stderr : "";
  return remarks.find((line) => !ofPasses.includes(line)) ?? (status === 0 ? undefined : `it ends with ${status}`);
}

/**
 * Whether passlab says that mlir-opt is wrong in running this pipeline.
 * @param {string} input
 * @param {string} pipeline
 */
export function departs(input, pipeline) {
  const args = [`--pass-pipeline=${pipeline}`, "--remark-departures", "-o", devNull];
  return spawnSync(OPT, args, { input, timeout: 120_000, encoding: "utf8" }).stderr.includes("departs from mlir-opt");
}

/**
 * The program in the llvm dialect, as mlir-opt lowers it.
 * @param {string} program
 */
export function lowered(program) {
  return pipe(program, ["mlir-opt-22", `--pass-pipeline=builtin.module(${TO_LLVM})`]);
}

/**
 * The program in the custom form.
 * @param {string} program
 */
export function reprinted(program) {
  return pipe(program, [OPT]);
}

/**
 * The i64 that `@main` returns.
 * @param {string} llvm
 */
export function resultOf(llvm) {
  return pipe(llvm, ["mlir-runner-22", "--entry-point-result=i64", `--shared-libs=${RUNTIME}`]).trim();
}

/**
 * The same, by passlab-runner and at any level.
 * @param {string} program
 */
export function evaluated(program) {
  return pipe(program, [join(dirname(OPT), "passlab-runner"), "--entry-point-result=i64"]).trim();
}
