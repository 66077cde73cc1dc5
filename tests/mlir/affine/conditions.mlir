// RUN: --canonicalize --mlir-print-local-scope
func.func @decided(%m: memref<?xi32>, %x: i32, %a: index) {
  affine.if affine_set<() : (0 == 0)>() {
    affine.store %x, %m[0] : memref<?xi32>
  }
  affine.if affine_set<() : (1 == 0)>() {
    affine.store %x, %m[1] : memref<?xi32>
  }
  affine.if affine_set<(i) : (i == 0)>(%a) {
    affine.store %x, %m[2] : memref<?xi32>
  } else {
  }
  return
}
