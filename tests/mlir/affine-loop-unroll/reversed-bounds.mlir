// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' --mlir-print-local-scope
// DIFFERS: unroll-crossed-bounds
// mlir-opt starts the remainder loop at -1 when %n is 0.
func.func @from_one(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 1 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// Any argument may be negative.
func.func @from_zero(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// So may a difference.
func.func @to_difference(%m: memref<?xi32>, %x: i32, %n: index, %k: index) {
  %end = arith.subi %n, %k : index
  affine.for %i = 0 to %end {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
