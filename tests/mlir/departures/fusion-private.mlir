// RUN: --affine-loop-fusion
// DIFFERS: fusion-private
func.func @partly_produced(%in: memref<8xi32>, %mid: memref<16xi32>, %out: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %mid[%i] : memref<16xi32>
  }
  affine.for %j = 0 to 4 {
    %x = affine.load %mid[%j] : memref<16xi32>
    %y = affine.load %mid[%j + 8] : memref<16xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %out[%j] : memref<16xi32>
  }
  return
}
