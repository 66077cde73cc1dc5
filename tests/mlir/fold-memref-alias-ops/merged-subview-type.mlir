// RUN: --fold-memref-alias-ops
// DIFFERS: merged-subview-type
!row = memref<6xi8, strided<[1], offset: ?>>
!open = memref<2xi8, strided<[?], offset: ?>>
func.func @offset_and_stride_become_static(%m: memref<4x6xi8>) -> !open {
  %c1 = arith.constant 1 : index
  %row = memref.subview %m[%c1, 0] [1, 6] [1, 1] : memref<4x6xi8> to !row
  %0 = memref.subview %row[3] [2] [%c1] : !row to !open
  return %0 : !open
}
