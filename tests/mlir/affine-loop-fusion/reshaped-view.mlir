// RUN: --affine-loop-fusion
func.func @reads_a_view(%in: memref<8xi32>, %a: memref<8xi32>, %b: memref<8xi32>, %out: memref<8xi32>) {
  %grid = memref.expand_shape %b [[0, 1]] output_shape [1, 8] : memref<8xi32> into memref<1x8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 8 {
    %x = affine.load %a[%j] : memref<8xi32>
    %y = affine.load %grid[0, %j] : memref<1x8xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %out[%j] : memref<8xi32>
  }
  return
}
