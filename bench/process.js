// Running passlab-opt or mlir-opt as a whole process, from a file to a file.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, findProgram, root } from "../scripts/command.js";
import { scratch } from "./figures.js";

export const OURS = process.env.PASSLAB_OPT ?? join(root, "target", "release", "passlab-opt");
export const REFERENCE =
  findProgram("mlir-opt-22") ?? fail("The benchmark needs mlir-opt 22, so run `sudo apt-get install mlir-22-tools`.");
const TIME = findProgram("gtime", "time") ?? fail("The benchmark needs GNU time, so run `sudo apt-get install time`.");

const outputFile = join(scratch, "output.mlir");

/**
 * {@link measureAsGiven}, for a tool that writes a file.
 * @param {string} program
 * @param {string[]} args
 */
export function measure(program, ...args) {
  return measureAsGiven(program, ...args, "-o", outputFile);
}

/**
 * Milliseconds on the clock, and the peak of resident megabytes.
 * @param {string} program
 * @param {string[]} args
 */
export function measureAsGiven(program, ...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(TIME, ["--format=%M", program, ...args], { encoding: "utf8" });
  const time = performance.now() - start;
  if (status !== 0) fail(`${program} ${args.join(" ")} failed: ${stderr}`);
  return { time, memory: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export function outputFrom(program, ...args) {
  measure(program, ...args);
  return readFileSync(outputFile, "utf8");
}

/**
 * A time counts only for the right answer.
 * @param {string} output
 * @param {string[]} args
 */
export function requireReferenceOutput(output, ...args) {
  if (output !== outputFrom(REFERENCE, ...args)) fail(`The output for ${args.join(" ")} is not that of mlir-opt.`);
}
