// RUN: --affine-loop-fusion
// DIFFERS: fusion-reorders
func.func @reversed(%data: memref<8xi32>) {
  %mid = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %data[7 - %i] : memref<8xi32>
    affine.store %x, %mid[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 8 {
    %x = affine.load %mid[%j] : memref<8xi32>
    affine.store %x, %data[%j] : memref<8xi32>
  }
  return
}
