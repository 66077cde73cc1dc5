// RUN: --affine-data-copy-generate
// DIFFERS: copy-stale
func.func @shift(%a: memref<9xi32>) {
  %view = memref.cast %a : memref<9xi32> to memref<?xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %view[%i] : memref<?xi32>
    affine.store %x, %a[%i + 1] : memref<9xi32>
  }
  return
}
