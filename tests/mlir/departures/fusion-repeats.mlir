// RUN: --affine-loop-fusion
// DIFFERS: fusion-repeats
func.func @doubled(%data: memref<8xi32>, %out: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %data[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %data[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 4 {
    %x = affine.load %data[%j] : memref<8xi32>
    affine.store %x, %out[%j] : memref<8xi32>
  }
  return
}
