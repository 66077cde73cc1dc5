// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor}))' --mlir-print-local-scope
func.func @short(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
