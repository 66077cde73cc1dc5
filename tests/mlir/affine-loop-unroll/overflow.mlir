// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' --mlir-print-local-scope
// DIFFERS: unroll-long-range
// The distance between the bounds does not fit an index, so both loops stay.
func.func @wide(%m: memref<index>) {
  affine.for %i = -9000000000000000000 to 6000000000000000000 step 1000000000000000000 {
    affine.store %i, %m[] : memref<index>
  }
  %start = arith.constant -9000000000000000000 : index
  affine.for %i = %start to 6000000000000000000 step 1000000000000000000 {
    affine.store %i, %m[] : memref<index>
  }
  return
}
