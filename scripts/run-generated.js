// `node scripts/run-generated.js [--seeds N] [--first-seed N]`: checks that the lowering to LLVM and random
// pipelines keep the meaning of generated programs, that passlab-runner gives their values, and that `--check-each`
// raises no false alarm on them. `--only-alarms` checks only the last, which is many times faster. `--print SEED` prints
// the program of one seed.

import { parseArgs } from "node:util";
import { fail } from "./command.js";
import { onlyTensors, program } from "./programs/generate.js";
import { withLedger } from "./programs/ledger.js";
import { DEALLOCATE, pipeline, TO_LLVM } from "./programs/pipelines.js";
import { Random } from "./programs/random.js";
import { departs, evaluated, lowered, remarksOfCheck, reprinted, resultOf, transformed } from "./programs/tools.js";

/** Starting the tools costs more than running a small program, so several seeds share a module. */
const BATCH = 4;
const PIPELINES = 4;

/** @param {string[]} steps */
const textOf = (steps) => `builtin.module(${steps.join(",")})`;

/**
 * A test of pipelines on the program of some seeds, which says what went wrong, if anything did.
 * @param {number[]} seeds
 */
function checker(seeds) {
  const text = program(seeds);
  const expected = resultOf(lowered(text));
  const own = evaluated(text);
  return (/** @type {string[]} */ steps) => {
    try {
      if (own !== expected) return `passlab-runner gives ${own} instead of ${expected}`;
      const output = transformed(text, textOf(steps), "--check-each");
      let result = resultOf(steps.includes(TO_LLVM) ? output : lowered(output));
      // A pass may leave a program that mlir-opt's own lowering is known to get wrong.
      if (result !== expected && departs(output, textOf([TO_LLVM])))
        result = resultOf(transformed(output, textOf([TO_LLVM])));
      return result === expected ? undefined : `returns ${result} instead of ${expected}`;
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  };
}

/**
 * What goes wrong, if anything, when passlab frees the buffers of a program on tensors and lowers it.
 * @param {number[]} seeds
 */
function deallocationFault(seeds) {
  const text = program(seeds, onlyTensors);
  const llvm = reprinted(transformed(text, textOf([DEALLOCATE, TO_LLVM])));
  const expected = resultOf(lowered(text));
  const result = resultOf(llvm);
  if (result !== expected) return `returns ${result} instead of ${expected}`;
  const faults = resultOf(withLedger(llvm));
  return faults === "0" ? undefined : `leaks ${faults} buffers, or frees them twice`;
}

/**
 * Narrows a fault down to one seed and the steps that it needs.
 * @param {number[]} seeds
 * @param {string[]} steps
 */
function narrowed(seeds, steps) {
  for (const seed of seeds) {
    const check = checker([seed]);
    if (!check(steps)) continue;
    for (let index = steps.length - 1; index >= 0; index--) {
      const fewer = steps.filter((_, other) => other !== index);
      if (check(fewer)) steps = fewer;
    }
    return `seed ${seed}, ${textOf(steps)}: ${check(steps)}`;
  }
  return `seeds ${seeds.join(", ")} in one module, ${textOf(steps)}: ${checker(seeds)(steps)}`;
}

/**
 * What `--check-each` says of a random pipeline on the program of some seeds, unless every step holds.
 * @param {number[]} seeds
 */
function alarm(seeds) {
  const steps = textOf(pipeline(new Random(`pipelines ${seeds[0]}`)));
  const message = remarksOfCheck(program(seeds), steps);
  return message && `seeds ${seeds.join(", ")}, ${steps}: ${message}`;
}

const text = /** @type {const} */ ({ type: "string" });
const { values } = parseArgs({
  options: { seeds: text, "first-seed": text, print: text, "only-alarms": { type: "boolean" } },
});
const [count, first, shown] = [values.seeds ?? "12", values["first-seed"] ?? "1", values.print ?? "0"].map((word) =>
  /^\d+$/.test(word) ? Number(word) : fail(`"${word}" is not a whole number.`),
);

if (values.print) {
  process.stdout.write(program([shown ?? 0]));
} else {
  const seeds = Array.from({ length: count ?? 0 }, (_, index) => (first ?? 0) + index);
  let faults = 0;
  while (seeds.length > 0) {
    const batch = seeds.splice(0, BATCH);
    if (values["only-alarms"]) {
      const message = alarm(batch);
      if (message) console.log(message);
      faults += Number(Boolean(message));
      continue;
    }
    const [check, random] = [checker(batch), new Random(`pipelines ${batch[0]}`)];
    const pipelines = [[TO_LLVM], ...random.several(PIPELINES, PIPELINES, () => pipeline(random))];
    for (const steps of pipelines.filter(check)) {
      console.log(narrowed(batch, steps));
      faults++;
    }
    const fault = deallocationFault(batch.slice(0, 1));
    if (fault) {
      console.log(`seed ${batch[0]} with only tensors, ${textOf([DEALLOCATE])}: ${fault}`);
      faults++;
    }
  }
  if (faults > 0) fail(`${faults} pipelines went wrong. \`--print SEED\` prints a seed's program.`);
  const tried = values["only-alarms"]
    ? "checked under a random pipeline"
    : `lowered by passlab and under ${PIPELINES} random pipelines`;
  console.log(`ok: ${count} programs, each ${tried}`);
}
