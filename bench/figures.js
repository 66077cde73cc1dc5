// What the benchmark's parts share: their flags, their inputs, and how a figure is taken and printed.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { INPUTS } from "./inputs.js";

export const { values: flags, positionals: chosen } = parseArgs({
  options: { inputs: { type: "string" }, programs: { type: "string" }, rounds: { type: "string", default: "9" } },
  allowPositionals: true,
});

export const scratch = mkdtempSync(join(tmpdir(), "passlab-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * An input's text: the file `NAME.mlir` or `NAME10.mlir` if `--inputs` names a folder that has it, else our own.
 * @param {keyof typeof INPUTS} name
 */
export function inputText(name, scale = 1) {
  const given = flags.inputs && join(flags.inputs, `${name}${scale > 1 ? scale : ""}.mlir`);
  return given && existsSync(given) ? readFileSync(given, "utf8") : INPUTS[name](scale);
}

/** @param {keyof typeof INPUTS} name */
export function inputFile(name, scale = 1) {
  const file = join(scratch, `${name}${scale}.mlir`);
  writeFileSync(file, inputText(name, scale));
  return file;
}

/** @param {number[]} samples */
export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;

/**
 * Runs the contenders in turn, round after round, so that a slow spell of the machine hits them all. The first rounds
 * only warm up. Gives the median of each number that each contender reports.
 * @template {string} Name
 * @template {string} Measure
 * @param {Record<Name, () => Record<Measure, number> | Promise<Record<Measure, number>>>} contenders
 */
export async function alternate(contenders, warmUps = 1) {
  const names = /** @type {Name[]} */ (Object.keys(contenders));
  /** @type {{ name: Name, sample: Record<Measure, number> }[]} */
  const samples = [];
  for (let round = -warmUps; round < Number(flags.rounds); round++) {
    for (const name of names) {
      const sample = await contenders[name]();
      if (round >= 0) samples.push({ name, sample });
    }
  }
  return (/** @type {Name} */ name, /** @type {Measure} */ measure) =>
    median(samples.filter((entry) => entry.name === name).map(({ sample }) => sample[measure]));
}

/** @type {(figure: string, value: string) => void} */
export const print = (figure, value) => console.log(`${figure.padEnd(64)} ${value}`);

/** @type {(figure: string, above: number, below: number, unit: string) => void} */
export const printRatio = (figure, above, below, unit) =>
  print(figure, `${(above / below).toFixed(2)}  (${above.toFixed(1)} / ${below.toFixed(1)} ${unit})`);
