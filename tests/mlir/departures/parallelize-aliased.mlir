// RUN: --affine-parallelize
// DIFFERS: parallelize-aliased
func.func @shift(%m: memref<9xi32>) {
  %view = memref.cast %m : memref<9xi32> to memref<?xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %view[%i] : memref<?xi32>
    affine.store %x, %m[%i + 1] : memref<9xi32>
  }
  return
}
