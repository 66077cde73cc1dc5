// RUN: --canonicalize
func.func @f(%m: memref<5x?xi8>, %n: index, %shape: memref<2xi32>) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %static = memref.dim %m, %c0 : memref<5x?xi8>
  %unknown = memref.dim %m, %c1 : memref<5x?xi8>
  %new = memref.alloc(%n) : memref<2x?xi8>
  %allocated = memref.dim %new, %c1 : memref<2x?xi8>
  %row = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<5x?xi8> to memref<?xi8, strided<[1]>>
  %sliced = memref.dim %row, %c0 : memref<?xi8, strided<[1]>>
  %reshaped = memref.reshape %m(%shape) : (memref<5x?xi8>, memref<2xi32>) -> memref<?x?xi8>
  %listed = memref.dim %reshaped, %c1 : memref<?x?xi8>
  %rank = memref.rank %m : memref<5x?xi8>
  return %static, %unknown, %allocated, %sliced, %listed, %rank : index, index, index, index, index, index
}
