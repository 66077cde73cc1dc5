// RUN: --expand-strided-metadata
!part = memref<?xi8, strided<[?], offset: ?>>
func.func @f(%m: memref<?x?xi8>, %i: index, %n: index) -> (!part, memref<?xi8>, memref<?x2x?xi8>) {
  %part = memref.subview %m[%i, 3] [%n, 1] [2, 1] : memref<?x?xi8> to !part
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %deep = memref.expand_shape %m [[0], [1, 2]] output_shape [%i, 2, %n] : memref<?x?xi8> into memref<?x2x?xi8>
  return %part, %flat, %deep : !part, memref<?xi8>, memref<?x2x?xi8>
}
