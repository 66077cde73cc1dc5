// RUN: --affine-loop-fusion
// DIFFERS: fusion-leak
func.func @half_is_used(%in: memref<8xi32>, %mid: memref<8xi32>, %out: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %mid[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 4 {
    %x = affine.load %mid[%j] : memref<8xi32>
    affine.store %x, %out[%j] : memref<8xi32>
  }
  return
}
