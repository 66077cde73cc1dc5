// Random orders of passes.

/** @import { Random } from "./random.js" */

/** The body of an affine or a structured op must stay one block, so those are lowered ahead of scf. */
const TO_BRANCHES = "lower-affine,convert-scf-to-cf";
const TO_LLVM = `expand-strided-metadata,${TO_BRANCHES},arith-expand,convert-to-llvm,reconcile-unrealized-casts`;

const PASSES = [
  ...["canonicalize", "canonicalize", "canonicalize{top-down=false}", "canonicalize{region-simplify=aggressive}"],
  ...["cse", "sccp", "sccp", "inline", "inline{default-pipeline=cse}", "symbol-dce", "remove-dead-values"],
  ...["loop-invariant-code-motion", "control-flow-sink", "mem2reg", "sroa", "arith-expand"],
  ...["scf-for-to-while", "fold-memref-alias-ops", "expand-strided-metadata", "lower-affine", TO_BRANCHES],
];

/** @param {Random} random */
function affinePass(random) {
  const pass = random.pick([
    "affine-loop-invariant-code-motion",
    `affine-loop-tile{tile-size=${random.between(2, 5)} separate=${random.oneIn(3)}}`,
    `affine-loop-tile{tile-sizes=${random.several(1, 3, () => random.between(1, 4))}}`,
    `affine-loop-unroll{unroll-factor=${random.pick([2, 3, 4, -1])}}`,
    `affine-loop-unroll{${random.pick(["unroll-up-to-factor", "cleanup-unroll", "unroll-num-reps=2"])}}`,
  ]);
  return `func.func(${pass})`;
}

/**
 * The steps of a pipeline on a module.
 * @param {Random} random
 */
export function pipeline(random) {
  const steps = random.several(2, 7, () => (random.oneIn(4) ? affinePass(random) : random.pick(PASSES)));
  // Peeling assumes, as in mlir-opt, that a loop does not end before it starts. Lowered affine loops may.
  // `peel-front` assumes that it runs, too, and is left out.
  if (random.oneIn(6)) steps.unshift("scf-for-loop-peeling");
  const onLlvm = () =>
    random.several(0, 3, () => random.pick(["canonicalize", "cse", "sccp", "sroa", "mem2reg", "inline"]));
  return random.oneIn(4) ? [...steps, TO_LLVM, ...onLlvm()] : steps;
}
