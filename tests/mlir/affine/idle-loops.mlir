// RUN: --canonicalize --mlir-print-local-scope
func.func @never_runs(%x: i8) -> i8 {
  %0 = affine.for %i = 4 to 4 iter_args(%y = %x) -> i8 {
    %1 = arith.muli %y, %y : i8
    affine.yield %1 : i8
  }
  return %0 : i8
}

func.func @swaps_once(%x: i8, %y: i8) -> (i8, i8) {
  %0:2 = affine.for %i = 0 to 1 iter_args(%p = %x, %q = %y) -> (i8, i8) {
    affine.yield %q, %p : i8, i8
  }
  return %0#0, %0#1 : i8, i8
}

func.func @swaps_twice(%x: i8, %y: i8) -> (i8, i8) {
  %0:2 = affine.for %i = 0 to 2 iter_args(%p = %x, %q = %y) -> (i8, i8) {
    affine.yield %q, %p : i8, i8
  }
  return %0#0, %0#1 : i8, i8
}
