// RUN: --affine-fold-memref-alias-ops
// DIFFERS: view-not-affine
func.func @loaded_offset(%m: memref<8xindex>) {
  affine.for %i = 0 to 2 {
    %at = affine.load %m[%i] : memref<8xindex>
    %window = memref.subview %m[%at] [2] [1] : memref<8xindex> to memref<2xindex, strided<[1], offset: ?>>
    affine.store %i, %window[1] : memref<2xindex, strided<[1], offset: ?>>
  }
  return
}
