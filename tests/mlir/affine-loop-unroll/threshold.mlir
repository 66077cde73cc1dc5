// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=2}))' --mlir-print-local-scope
func.func @nest(%m: memref<?xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.store %x, %m[%i + %j] : memref<?xi32>
    }
  }
  return
}
