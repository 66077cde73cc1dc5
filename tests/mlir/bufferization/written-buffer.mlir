// RUN: --canonicalize
// DIFFERS: written-buffer
func.func @through_view(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %half = memref.subview %m[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  memref.store %x, %half[%i] : memref<2xi32, strided<[1]>>
  %v = memref.load %m[%i] : memref<4xi32>
  return %v : i32
}
