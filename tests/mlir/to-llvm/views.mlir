// RUN: --finalize-memref-to-llvm
func.func @views(%m: memref<4x?xf32>, %bytes: memref<?xi8>, %n: index) -> index {
  %any = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %size = memref.dim %any, %n : memref<*xf32>
  %flat = memref.reinterpret_cast %any to offset: [0], sizes: [%n], strides: [1] : memref<*xf32> to memref<?xf32>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %typed = memref.view %bytes[%n][%n] : memref<?xi8> to memref<2x?xf32>
  %stays = memref.subview %flat[0] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1]>>
  return %size : index
}
