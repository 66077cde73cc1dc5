// RUN: --fold-memref-alias-ops
!dense = memref<2xi8, strided<[1], offset: ?>>
!sparse = memref<2xi8, strided<[2], offset: 4>>
func.func @f(%m: memref<16xi8>, %i: index) -> (!dense, !sparse) {
  %outer = memref.subview %m[4] [8] [1] : memref<16xi8> to memref<8xi8, strided<[1], offset: 4>>
  %dense = memref.subview %outer[%i] [2] [1] : memref<8xi8, strided<[1], offset: 4>> to !dense
  %sparse = memref.subview %outer[0] [2] [2] : memref<8xi8, strided<[1], offset: 4>> to !sparse
  return %dense, %sparse : !dense, !sparse
}
