// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))' --mlir-print-local-scope
// DIFFERS: unroll-carried-values
// mlir-opt mixes up equal initial values, and values that are yielded without being computed in the body.
func.func @fibonacci(%one: i32) -> i32 {
  %0:2 = affine.for %i = 0 to 8 iter_args(%p = %one, %q = %one) -> (i32, i32) {
    %r = arith.addi %p, %q : i32
    affine.yield %q, %r : i32, i32
  }
  return %0#1 : i32
}
