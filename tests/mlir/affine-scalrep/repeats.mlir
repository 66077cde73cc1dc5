// RUN: --affine-scalrep
func.func @loads(%a: memref<8xi32>, %b: memref<8xi32>, %k: i32) -> (i32, i32, i32) {
  %first = affine.load %a[1] : memref<8xi32>
  affine.store %k, %a[2] : memref<8xi32>
  %second = affine.load %a[1] : memref<8xi32>
  affine.store %k, %b[1] : memref<8xi32>
  %third = affine.load %a[1] : memref<8xi32>
  return %first, %second, %third : i32, i32, i32
}
func.func @stores(%a: memref<8xi32>, %j: i32, %k: i32) {
  affine.store %j, %a[1] : memref<8xi32>
  affine.store %j, %a[2] : memref<8xi32>
  affine.store %k, %a[1] : memref<8xi32>
  return
}
