// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' --mlir-print-local-scope
func.func @even(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @one_left(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 10 step 2 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @unknown(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @too_short(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 1 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

func.func @two_bounds(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 9)>()[%n] {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
