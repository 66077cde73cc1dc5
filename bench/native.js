// `node bench/native.js [speed guided node scaling running programs]`: measures the command lines, as whole processes.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram, root } from "../scripts/command.js";
import { alternate, chosen, flags, inputFile, print, printRatio, scratch } from "./figures.js";
import { matmul, OPTIMIZE } from "./inputs.js";
import { measure, measureAsGiven, OURS, outputFrom, REFERENCE, requireReferenceOutput } from "./process.js";

const PIPELINE = `--pass-pipeline=${OPTIMIZE}`;
const LOWERING =
  "--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor)," +
  "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops," +
  "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm," +
  "convert-to-llvm,reconcile-unrealized-casts)";

/**
 * @param {string} program
 * @param {string[]} args
 */
function race(program, ...args) {
  requireReferenceOutput(outputFrom(program, ...args), ...args);
  return alternate({ theirs: () => measure(REFERENCE, ...args), ours: () => measure(program, ...args) });
}

/** @type {Record<string, () => Promise<void>>} */
const figures = {
  async speed() {
    for (const name of /** @type {const} */ (["wide", "long", "weights"])) {
      const of = await race(OURS, name === "weights" ? "--canonicalize" : PIPELINE, inputFile(name));
      printRatio(`${name}: mlir-opt's time over passlab-opt's`, of("theirs", "time"), of("ours", "time"), "ms");
      printRatio(`${name}: passlab-opt's memory over mlir-opt's`, of("ours", "memory"), of("theirs", "memory"), "MB");
    }
  },

  async guided() {
    const program = join(root, "target", "guided", "release", "passlab-opt");
    if (!existsSync(program)) return print("the guided build", "needs `npm run build:guided`");
    for (const name of /** @type {const} */ (["wide", "long"])) {
      const of = await race(program, PIPELINE, inputFile(name));
      printRatio(`${name}: mlir-opt's time over the guided build's`, of("theirs", "time"), of("ours", "time"), "ms");
    }
  },

  async node() {
    const args = [PIPELINE, inputFile("wide")];
    const program = join(root, "package", "lib", "node", "passlab-opt.js");
    requireReferenceOutput(outputFrom(process.execPath, program, ...args), ...args);
    const of = await alternate({
      theirs: () => measure(REFERENCE, ...args),
      ours: () => measure(process.execPath, program, ...args),
    });
    printRatio("wide: mlir-opt's time over the package's in Node", of("theirs", "time"), of("ours", "time"), "ms");
  },

  async scaling() {
    for (const name of /** @type {const} */ (["wide", "long", "chain", "blocks", "callers"])) {
      const [once, tenfold] = [inputFile(name), inputFile(name, 10)];
      requireReferenceOutput(outputFrom(OURS, PIPELINE, once), PIPELINE, once);
      const of = await alternate({
        once: () => measure(OURS, PIPELINE, once),
        tenfold: () => measure(OURS, PIPELINE, tenfold),
      });
      printRatio(`${name}, ten times the input: time`, of("tenfold", "time"), of("once", "time"), "ms");
      printRatio(`${name}, ten times the input: memory`, of("tenfold", "memory"), of("once", "memory"), "MB");
    }
  },

  /** mlir-runner gets the program already lowered, and its time includes compiling that. */
  async running() {
    const [source, llvm] = [join(scratch, "matmul.mlir"), join(scratch, "matmul-llvm.mlir")];
    writeFileSync(source, matmul(128));
    writeFileSync(
      llvm,
      outputFrom(REFERENCE, "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts", source),
    );
    const of = await alternate({
      theirs: () => measureAsGiven("mlir-runner-22", llvm),
      ours: () => measureAsGiven(join(dirname(OURS), "passlab-runner"), source),
    });
    printRatio(
      "a 128-cubed matmul: passlab-runner's time over mlir-runner's",
      of("ours", "time"),
      of("theirs", "time"),
      "ms",
    );

    // xdsl-run would take minutes, so its time is drawn out from an eighth and a quarter of the size.
    const figure = "a 128-cubed matmul: xdsl-run's time over passlab-runner's";
    const xdsl = findProgram("xdsl-run");
    if (!xdsl) return print(figure, "needs `pip install xdsl`");
    const [small = NaN, large = NaN] = [16, 32].map((size) => {
      writeFileSync(source, matmul(size));
      return measureAsGiven(xdsl, source).time;
    });
    const perIteration = (large - small) / (32 ** 3 - 16 ** 3);
    printRatio(figure, large + perIteration * (128 ** 3 - 32 ** 3), of("ours", "time"), "ms");
  },

  /** Each tool's time for an empty file is taken off. */
  async programs() {
    if (!flags.programs) return;
    const empty = join(scratch, "empty.mlir");
    writeFileSync(empty, "");
    for (const [job, args] of Object.entries({ "parse and print": [], lower: [LOWERING] })) {
      const startUp = await race(OURS, ...args, empty);
      for (const name of readdirSync(flags.programs)) {
        const of = await race(OURS, ...args, join(flags.programs, name));
        const net = (/** @type {"ours" | "theirs"} */ tool) => of(tool, "time") - startUp(tool, "time");
        printRatio(`${name}, ${job}: mlir-opt's time over ours`, net("theirs"), net("ours"), "ms");
      }
    }
  },
};

for (const [name, figure] of Object.entries(figures)) if (chosen.length === 0 || chosen.includes(name)) await figure();
