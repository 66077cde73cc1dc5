// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' --mlir-print-local-scope
// mlir-opt starts the remainder loop at -1 when %n is 0.
func.func @from_one(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 1 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
