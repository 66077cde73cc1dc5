// RUN: --affine-loop-fusion=compute-tolerance=0.5
func.func @stencil(%in: memref<9xi32>, %out: memref<8xi32>) {
  %mid = memref.alloc() : memref<9xi32>
  affine.for %i = 0 to 9 {
    %x = affine.load %in[%i] : memref<9xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %mid[%i] : memref<9xi32>
  }
  affine.for %j = 0 to 8 {
    %left = affine.load %mid[%j] : memref<9xi32>
    %right = affine.load %mid[%j + 1] : memref<9xi32>
    %sum = arith.addi %left, %right : i32
    affine.store %sum, %out[%j] : memref<8xi32>
  }
  return
}
