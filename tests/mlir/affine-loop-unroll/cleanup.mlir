// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2 cleanup-unroll}))' --mlir-print-local-scope
func.func @odd(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @even(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
