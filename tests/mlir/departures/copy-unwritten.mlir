// RUN: --affine-data-copy-generate
// DIFFERS: copy-unwritten
func.func @every_other(%a: memref<8xi32>, %k: i32) {
  affine.for %i = 0 to 4 {
    affine.store %k, %a[%i * 2] : memref<8xi32>
  }
  return
}
