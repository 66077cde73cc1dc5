// RUN: --canonicalize
// DIFFERS: negative-size
func.func @f(%bytes: memref<64xi8>) -> (memref<?xf32>, memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %minus = arith.constant -2 : index
  %0 = memref.view %bytes[%c0][%minus] : memref<64xi8> to memref<?xf32>
  %1 = memref.reinterpret_cast %bytes to offset: [0], sizes: [%minus], strides: [1] : memref<64xi8> to memref<?xi8>
  return %0, %1 : memref<?xf32>, memref<?xi8>
}
