// The examples, each of which teaches one thing.

import { EMPTY_WORKSPACE, type Workspace } from "../views/link";
import branches from "./examples/branches.mlir?raw";
import bufferizing from "./examples/bufferizing.mlir?raw";
import cse from "./examples/cse.mlir?raw";
import dumps from "./examples/dumps.txt?raw";
import failingScript from "./examples/failing.js?raw";
import failing from "./examples/failing.mlir?raw";
import folding from "./examples/folding.mlir?raw";
import fusion from "./examples/fusion.mlir?raw";
import halvingScript from "./examples/halving.js?raw";
import foreign from "./examples/foreign.mlir?raw";
import halving from "./examples/halving.mlir?raw";
import hoisting from "./examples/hoisting.mlir?raw";
import illegal from "./examples/illegal.mlir?raw";
import inlining from "./examples/inlining.mlir?raw";
import irdlScript from "./examples/irdl.js?raw";
import irdl from "./examples/irdl.mlir?raw";
import kernel from "./examples/kernel.mlir?raw";
import lanes from "./examples/lanes.mlir?raw";
import matmul from "./examples/matmul.mlir?raw";
import nesting from "./examples/nesting.mlir?raw";
import network from "./examples/network.mlir?raw";
import openmp from "./examples/openmp.mlir?raw";
import pdl from "./examples/pdl.mlir?raw";
import polynomialsScript from "./examples/polynomials.js?raw";
import polynomials from "./examples/polynomials.mlir?raw";
import shiftsScript from "./examples/shifts.js?raw";
import schedule from "./examples/schedule.mlir?raw";
import shifts from "./examples/shifts.mlir?raw";
import tiling from "./examples/tiling.mlir?raw";
import tour from "./examples/tour.mlir?raw";
import transform from "./examples/transform.mlir?raw";
import unrolling from "./examples/unrolling.mlir?raw";
import vectors from "./examples/vectors.mlir?raw";

export interface Example {
  /** Links name an example by this, so it must not change. */
  name: string;
  title: string;
  lesson: string;
  workspace: Workspace;
  /** The tab that it opens with. Its answers are then checked. */
  shows?: "Run" | "Costs";
}

function example(name: string, title: string, lesson: string, source: string, passes: string, script = ""): Example {
  return {
    name,
    title,
    lesson,
    workspace: { ...EMPTY_WORKSPACE, source, pipeline: `builtin.module(${passes})`, script },
  };
}

function manyFunctions(count: number): string {
  const sum = (index: number) => `  %v${index + 1} = arith.addi %v${index}, %one : i32\n`;
  const body = Array.from({ length: 30 }, (_, index) => sum(index)).join("");
  const functions = Array.from(
    { length: count },
    (_, index) =>
      `func.func @f${index}(%v0: i32) -> i32 {\n  %one = arith.constant 1 : i32\n${body}  return %v30 : i32\n}\n`,
  );
  return `// Functions cannot see into each other, so each can\n// go to another thread. Open "Workers" to see which.\n${functions.join("\n")}`;
}

export const SAMPLE_PASS = { argument: "mul-to-shift", script: shiftsScript };

export const FIRST_EXAMPLE = example(
  "tour",
  "A first pipeline",
  "Four passes, each with something to do",
  tour,
  "func.func(canonicalize, cse, loop-invariant-code-motion), symbol-dce",
);

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  example("folding", "Folding", "One rewrite at a time", folding, "func.func(canonicalize)"),
  example("cse", "Common subexpressions", "Which loads merge, and which must not", cse, "func.func(cse)"),
  example("hoisting", "Hoisting", "What may leave a loop", hoisting, "func.func(loop-invariant-code-motion)"),
  example("inlining", "Inlining", "A call opens the way to folding", inlining, "inline"),
  example(
    "nesting",
    "Nesting and merging",
    "Which ops an anchor reaches",
    nesting,
    "func.func(canonicalize), func.func(cse), builtin.module(func.func(canonicalize))",
  ),
  example("threads", "Threads", "Functions spread over workers", manyFunctions(200), "func.func(canonicalize, cse)"),
  example(
    "failing",
    "A failing pass",
    "What runs after a failure, and what does not",
    failing,
    "func.func(canonicalize, reject-zero-divisors, cse), symbol-dce",
    failingScript,
  ),
  example(
    "js",
    "A pass in JavaScript",
    "Multiplications become shifts",
    shifts,
    "func.func(mul-to-shift, canonicalize)",
    shiftsScript,
  ),
  {
    ...example(
      "halving",
      "A wrong rewrite",
      "The check names it, and Reduce makes a test",
      halving,
      "func.func(canonicalize, my-pass, cse)",
      halvingScript,
    ),
    shows: "Run",
  },
  {
    ...example(
      "polynomials",
      "A dialect of your own",
      "Polynomials: a type, ops, folds, a pattern and a lowering",
      polynomials,
      "inline, canonicalize, lower-poly, canonicalize",
      polynomialsScript,
    ),
    shows: "Run",
  },
  example("transform", "A transform script", "The IR says which passes run where", transform, "transform-interpreter"),
  {
    ...example(
      "schedule",
      "Tile, fuse and vectorize",
      "A schedule for a matmul with its bias and relu",
      schedule,
      "transform-interpreter, cse, canonicalize",
    ),
    shows: "Run",
  },
  example("irdl", "A dialect in IRDL", "Constraints say which ops are valid", irdl, "canonicalize", irdlScript),
  example("pdl", "Patterns in PDL", "Rewrite rules that are IR themselves", pdl, "apply-pdl-patterns"),
  example("foreign", "Another project's dialect", "StableHLO opens without its dialect", foreign, "cse"),
  example("log", "A compiler's log", "Each dump is a step, and an op leads to its pass", dumps, ""),
  example(
    "lanes",
    "Vectorizing a loop",
    "A sum runs on eight lanes at once",
    lanes,
    "func.func(affine-super-vectorize{virtual-vector-size=8 vectorize-reductions=true})",
  ),
  example("unrolling", "Unrolling", "A pass with options", unrolling, "func.func(affine-loop-unroll{unroll-factor=4})"),
  {
    ...example(
      "tiling",
      "Tiling",
      "Two loops become four, and miss the cache less",
      tiling,
      "func.func(affine-loop-tile{tile-size=16})",
    ),
    shows: "Costs",
  },
  example(
    "fusion",
    "Loop fusion",
    "Two loops become one, and their buffer goes",
    fusion,
    "func.func(affine-loop-fusion,affine-scalrep,canonicalize)",
  ),
  example(
    "bufferizing",
    "Tensors to buffers",
    "Click a copy to see what forced it",
    bufferizing,
    "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}",
  ),
  example(
    "kernel",
    "Loops to a GPU kernel",
    "Mapped, launched, outlined, and cleaned in its gpu.module",
    kernel,
    "func.func(gpu-map-parallel-loops, convert-parallel-loops-to-gpu, gpu-launch-sink-index-computations), " +
      "gpu-kernel-outlining, gpu.module(canonicalize)",
  ),
  example(
    "openmp",
    "Loops to OpenMP",
    "A parallel sum, shared among threads",
    openmp,
    "convert-scf-to-openmp, canonicalize, convert-openmp-to-llvm",
  ),
  example(
    "branches",
    "Loops to branches",
    "Lowering, and the control-flow graph",
    branches,
    "convert-scf-to-cf, canonicalize",
  ),
  example(
    "illegal",
    "A conversion that fails",
    "The op that stays illegal, and the patterns tried",
    illegal,
    "arith-expand{include-bf16=true}",
  ),
  example(
    "matmul",
    "A matmul, down to LLVM",
    "A whole lowering, one dialect at a time",
    matmul,
    "func.func(convert-linalg-to-affine-loops, affine-loop-tile{tile-size=8}, lower-affine, convert-scf-to-cf, canonicalize, cse), " +
      "finalize-memref-to-llvm, convert-arith-to-llvm, convert-cf-to-llvm, convert-func-to-llvm, reconcile-unrealized-casts",
  ),
  example(
    "vectors",
    "Vectors, down to LLVM",
    "Two dimensions become rows",
    vectors,
    "convert-vector-to-llvm, convert-to-llvm, reconcile-unrealized-casts",
  ),
  {
    ...example(
      "network",
      "A network, down to LLVM",
      "From tosa, with the same answer at every step",
      network,
      "func.func(tosa-to-linalg-named, tosa-to-linalg, tosa-to-arith, canonicalize), one-shot-bufferize{bufferize-function-boundaries}, " +
        "buffer-deallocation-pipeline, convert-linalg-to-loops, convert-scf-to-cf, convert-to-llvm, reconcile-unrealized-casts",
    ),
    shows: "Run",
  },
];
