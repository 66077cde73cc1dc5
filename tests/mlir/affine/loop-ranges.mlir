// RUN: --canonicalize --mlir-print-local-scope
func.func @divisions(%m: memref<?xi32>, %x: i32) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %i = 0 to 8 {
      affine.store %x, %m[(%tile + %i) mod 8] : memref<?xi32>
      affine.store %x, %m[%i floordiv 8] : memref<?xi32>
      affine.store %x, %m[%i floordiv 7] : memref<?xi32>
    }
  }
  return
}

func.func @bounds(%m: memref<?xi32>, %x: i32) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %i = 0 to min affine_map<(t) -> (t + 8, 64)>(%tile) {
      affine.store %x, %m[%i] : memref<?xi32>
    }
    affine.for %i = 0 to min affine_map<(t) -> (t + 8, 63)>(%tile) {
      affine.store %x, %m[%i] : memref<?xi32>
    }
  }
  return
}
