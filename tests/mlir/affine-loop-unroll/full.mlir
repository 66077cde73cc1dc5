// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))' --mlir-print-local-scope
func.func @known(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 2 to 5 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @unknown(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
