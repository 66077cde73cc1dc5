// RUN: --fold-memref-alias-ops
!column = memref<4xi8, strided<[16], offset: ?>>
func.func @f(%m: memref<8x8xi8>, %flat: memref<12xi8>, %i: index, %j: index) {
  %column = memref.subview %m[1, %j] [4, 1] [2, 1] : memref<8x8xi8> to !column
  %x = memref.load %column[%i] : !column
  %grid = memref.expand_shape %flat [[0, 1]] output_shape [3, 4] : memref<12xi8> into memref<3x4xi8>
  memref.store %x, %grid[%i, %j] : memref<3x4xi8>
  %line = memref.collapse_shape %m [[0, 1]] : memref<8x8xi8> into memref<64xi8>
  memref.store %x, %line[%i] : memref<64xi8>
  return
}
