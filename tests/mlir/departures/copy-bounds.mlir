// RUN: --affine-data-copy-generate
// DIFFERS: copy-bounds
func.func @guarded(%a: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %x = affine.load %a[%i - 1] : memref<8xi32>
      affine.store %x, %a[%i] : memref<8xi32>
    }
  }
  return
}
