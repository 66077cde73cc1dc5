// `node scripts/run-schedules.js [--seeds N] [--first-seed N]`: checks that generated programs keep their value under
// random schedules. Sizes are often dynamic, and tile sizes seldom divide them. The value is computed in JavaScript, and
// passlab-runner runs the scheduled program. `--print SEED` prints the program and the schedule of one seed.

import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { fail } from "./command.js";
import { nativeTool } from "./native.js";
import { Random } from "./programs/random.js";
import { Kernel, typeOf } from "./schedules/kernel.js";
import { convolved, LINKS } from "./schedules/ops.js";
import { schedule } from "./schedules/steps.js";

/** Starting the tools costs more than running a small program, so several seeds share a module. */
const BATCH = 5;
const OP = "!transform.any_op";

/** @typedef {import("./schedules/kernel.js").Tensor} Tensor */

/** @type {(lines: string[], depth: number) => string} */
const indented = (lines, depth) => lines.map((line) => `${"  ".repeat(depth)}${line}\n`).join("");

/** @param {Tensor} tensor */
const staticTypeOf = ({ shape }) => typeOf({ shape, isDynamic: [] });

/** @param {Tensor} tensor */
function constant(tensor) {
  const bytes = Buffer.from(tensor.data.buffer).toString("hex");
  return [
    `${tensor.name}_ = arith.constant dense<"0x${bytes}"> : ${staticTypeOf(tensor)}`,
    `${tensor.name} = tensor.cast ${tensor.name}_ : ${staticTypeOf(tensor)} to ${typeOf(tensor)}`,
  ];
}

/**
 * A kernel, a function that prints its result, its schedule, and what must be printed.
 * @param {number} seed
 */
function generate(seed) {
  const random = new Random(`schedule ${seed}`);
  const kernel = new Kernel(random);
  const size = () => random.between(1, 9);
  let x = random.oneIn(5) ? convolved(kernel) : kernel.argument(kernel.shaped([size(), size()]));
  for (const link of random.several(1, 3, () => random.pick(LINKS)))
    x = link(kernel, x, x.shape[0] ?? 0, x.shape[1] ?? 0);
  const names = [...kernel.arguments.map(({ name }) => name), ...kernel.sizes.map((_, at) => `%n${at}`)];
  const types = [...kernel.arguments.map(typeOf), ...kernel.sizes.map(() => "index")];
  const body = ["%filler = arith.constant -3 : i32", ...kernel.lines, `return ${x.name} : ${typeOf(x)}`];
  const vector = `vector<${x.shape.join("x")}xi32>`;
  const caller = [
    ...kernel.arguments.flatMap(constant),
    ...kernel.sizes.map((size, at) => `%n${at} = arith.constant ${size} : index`),
    `%result = call @kernel${seed}(${names.join(", ")}) : (${types.join(", ")}) -> ${typeOf(x)}`,
    "%origin = arith.constant 0 : index",
    "%outside = arith.constant 0 : i32",
    `%elements = vector.transfer_read %result[%origin, %origin], %outside : ${typeOf(x)}, ${vector}`,
    `vector.print %elements : ${vector}`,
    "return",
  ];
  const parameters = names.map((name, at) => `${name}: ${types[at]}`).join(", ");
  const functions = `func.func @kernel${seed}(${parameters}) -> ${typeOf(x)} {\n${indented(body, 1)}}
func.func @print${seed}() {\n${indented(caller, 1)}}\n`;
  const script = [
    `%kernel${seed} = transform.structured.match ops{["func.func"]} attributes {sym_name = "kernel${seed}"} in %root : (${OP}) -> ${OP}`,
    `transform.sequence %kernel${seed} : ${OP} failures(suppress) {`,
    `^bb0(%kernel: ${OP}):`,
    ...schedule(random, kernel.targets).map((line) => `  ${line}`),
    "}",
  ];
  return { functions, script, expected: x.data.join(" ") };
}

/** @param {number[]} seeds */
function moduleOf(seeds) {
  const cases = seeds.map(generate);
  const calls = [...seeds.map((seed) => `call @print${seed}() : () -> ()`), "return"];
  const script = [...cases.flatMap(({ script }) => script), "transform.yield"];
  const text = `${cases.map(({ functions }) => functions).join("")}func.func @main() {\n${indented(calls, 1)}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: ${OP}) {\n${indented(script, 2)}  }\n}\n`;
  return { text, expected: cases.map(({ expected }) => expected).join(" ") };
}

/**
 * What went wrong, if anything did, and the steps that applied.
 * @param {string} opt
 * @param {number[]} seeds
 * @returns {{ fault?: string, steps?: string[] }}
 */
function check(opt, seeds) {
  const { text, expected } = moduleOf(seeds);
  const options = /** @type {const} */ ({ encoding: "utf8", maxBuffer: 1 << 28, timeout: 120_000 });
  const scheduled = spawnSync(opt, ["--transform-interpreter", "--mlir-print-op-on-diagnostic=false"], {
    ...options,
    input: text,
  });
  const runner = join(dirname(opt), "passlab-runner");
  const run = scheduled.status === 0 ? spawnSync(runner, [], { ...options, input: scheduled.stdout }) : scheduled;
  if (run.status !== 0) return { fault: run.stderr.match(/.*(error: |panicked).*/)?.[0] ?? `ended by ${run.signal}` };
  if (run.stdout.match(/-?\d+/g)?.join(" ") !== expected) return { fault: "gives other elements" };
  return { steps: scheduled.stderr.match(/(?<=remark: applied )\w+/g) ?? [] };
}

const text = /** @type {const} */ ({ type: "string" });
const { values } = parseArgs({ options: { seeds: text, "first-seed": text, print: text, opt: text } });
const [count = 0, first = 0, shown = 0] = [values.seeds ?? "500", values["first-seed"] ?? "1", values.print ?? "0"].map(
  (word) => (/^\d+$/.test(word) ? Number(word) : fail(`"${word}" is not a whole number.`)),
);

if (values.print) {
  process.stdout.write(moduleOf([shown]).text);
} else {
  const opt = values.opt ?? nativeTool();
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  /** @type {string[]} */
  const steps = [];
  let faults = 0;
  while (seeds.length > 0) {
    const batch = seeds.splice(0, BATCH);
    const together = check(opt, batch);
    const outcomes = together.fault ? batch.map((seed) => check(opt, [seed])) : [together];
    if (together.fault && !outcomes.some(({ fault }) => fault)) outcomes.unshift(together);
    for (const [at, outcome] of outcomes.entries()) {
      steps.push(...(outcome.steps ?? []));
      if (outcome.fault) console.log(`seed ${batch[at]}: ${outcome.fault}`);
      if (outcome.fault) faults++;
    }
  }
  const counts = [...new Set(steps)].sort().map((step) => `${step} ${steps.filter((it) => it === step).length}`);
  console.log(`ops that each step made: ${counts.join(", ")}`);
  if (faults > 0) fail(`${faults} programs went wrong. \`--print SEED\` prints a seed's program.`);
  console.log(`ok: ${count} programs keep their value under their schedules`);
}
