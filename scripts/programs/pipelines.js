// Random orders of passes.

/** @import { Random } from "./random.js" */

const TO_LOOPS = "convert-elementwise-to-linalg,one-shot-bufferize,convert-linalg-to-loops";
const TO_PARALLEL = "convert-elementwise-to-linalg,one-shot-bufferize,convert-linalg-to-parallel-loops,cse";
const TO_SIMPLE_VECTORS = "func.func(lower-vector-multi-reduction,lower-vector-mask),convert-vector-to-scf";
/** The body of an affine or a structured op must stay one block, so those are lowered ahead of scf. */
const TO_BRANCHES = "lower-affine,convert-scf-to-cf";

/** From any program to the llvm dialect, in passlab-opt and in mlir-opt alike. */
export const TO_LLVM = [
  ...[TO_LOOPS, TO_SIMPLE_VECTORS, "expand-strided-metadata", TO_BRANCHES],
  // This only erases dead code. mlir-opt's last conversion fails on blocks that nothing leads to.
  "canonicalize{max-num-rewrites=0 region-simplify=normal}",
  "convert-vector-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts",
].join(",");

/** Bufferizes, and frees the buffers. The functions on views go first, since a strided result cannot be cloned. */
export const DEALLOCATE = `symbol-dce,${TO_LOOPS},buffer-deallocation-pipeline,convert-bufferization-to-memref`;

const PASSES = [
  ...["canonicalize", "canonicalize", "canonicalize{top-down=false}", "canonicalize{region-simplify=aggressive}"],
  ...["cse", "sccp", "sccp", "inline", "inline{default-pipeline=cse}", "symbol-dce", "remove-dead-values"],
  ...["loop-invariant-code-motion", "control-flow-sink", "mem2reg", "sroa", "arith-expand"],
  ...["scf-for-to-while", "fold-memref-alias-ops", "expand-strided-metadata", "lower-affine"],
  // mlir-opt does not bufferize a tensor that a branch passes on.
  `${TO_LOOPS},${TO_BRANCHES}`,
  ...["scf-for-loop-peeling", "scf-for-loop-peeling{peel-front=true}"],
  ...["scf-for-loop-canonicalization", "scf-for-loop-range-folding", "scf-for-loop-specialization"],
  ...["loop-invariant-subset-hoisting", "affine-fold-memref-alias-ops"],
  ...["scf-parallel-loop-fusion", "scf-parallel-for-to-nested-fors"].map((pass) => `${TO_PARALLEL},${pass}`),
  `${TO_PARALLEL},scf-parallel-loop-tiling{parallel-loop-tile-sizes=3,2}`,
  `${TO_PARALLEL},scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true}`,
  ...["int-range-optimizations", "arith-unsigned-when-equivalent"],
  ...["affine-expand-index-ops", "affine-expand-index-ops-as-affine"],
];

const ON_TENSORS = [
  ...["linalg-fuse-elementwise-ops", "linalg-generalize-named-ops,linalg-fuse-elementwise-ops"],
  ...["linalg-fold-unit-extent-dims", "linalg-fold-unit-extent-dims{use-rank-reducing-slices=true}"],
  ...["linalg-specialize-generic-ops", "linalg-morph-ops{named-to-category=true}", "linalg-inline-scalar-operands"],
  ...["convert-elementwise-to-linalg", "convert-tensor-to-linalg", "fold-tensor-subset-ops", "reify-result-shapes"],
  ...["resolve-shaped-type-result-dims", TO_LOOPS, TO_SIMPLE_VECTORS],
];

/** @param {Random} random */
function affinePass(random) {
  const pass = random.pick([
    "affine-loop-invariant-code-motion",
    `affine-loop-fusion{mode=${random.pick(["greedy", "greedy", "producer", "sibling"])} maximal=${random.oneIn(3)}}`,
    random.pick(["affine-scalrep", "affine-loop-fusion,affine-scalrep", "affine-simplify-structures"]),
    `affine-data-copy-generate{fast-mem-space=0 fast-mem-capacity=${random.pick([0, 1, 1024])}}`,
    `affine-loop-tile{tile-size=${random.between(2, 5)} separate=${random.oneIn(3)}}`,
    `affine-loop-tile{tile-sizes=${random.several(1, 3, () => random.between(1, 4))}}`,
    `affine-loop-unroll{unroll-factor=${random.pick([2, 3, 4, -1])}}`,
    `affine-loop-unroll{${random.pick(["unroll-up-to-factor", "cleanup-unroll", "unroll-num-reps=2"])}}`,
    `affine-loop-unroll-jam{unroll-jam-factor=${random.between(2, 4)}}`,
    ...["affine-loop-normalize", "affine-loop-coalescing", "affine-parallelize{parallel-reductions=true}"],
    `affine-super-vectorize{virtual-vector-size=${random.pick(["4", "3 vectorize-reductions=true", "2,4"])}}`,
  ]);
  return `func.func(${pass})`;
}

/**
 * The steps of a pipeline on a module.
 * @param {Random} random
 */
export function pipeline(random) {
  const step = () => (random.oneIn(4) ? affinePass(random) : random.pick(random.oneIn(3) ? ON_TENSORS : PASSES));
  const steps = random.several(2, 7, step);
  const onLlvm = () =>
    random.several(0, 3, () => random.pick(["canonicalize", "cse", "sccp", "sroa", "mem2reg", "inline"]));
  return random.oneIn(4) ? [...steps, TO_LLVM, ...onLlvm()] : steps;
}
