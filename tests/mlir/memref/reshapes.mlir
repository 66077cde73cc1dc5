// RUN: --canonicalize
func.func @undone(%m: memref<6xi8>) -> memref<6xi8> {
  %grid = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8> into memref<2x3xi8>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  return %flat : memref<6xi8>
}
func.func @regrouped(%m: memref<2x3xi8>) -> memref<3x2xi8> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  %grid = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi8> into memref<3x2xi8>
  return %grid : memref<3x2xi8>
}
func.func @of_cast(%m: memref<2x3xi8>) -> memref<?xi8> {
  %open = memref.cast %m : memref<2x3xi8> to memref<?x3xi8>
  %flat = memref.collapse_shape %open [[0, 1]] : memref<?x3xi8> into memref<?xi8>
  return %flat : memref<?xi8>
}
func.func @transposed_twice(%m: memref<2x3xi8>) -> memref<2x3xi8> {
  %once = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8, strided<[1, 3]>>
  %twice = memref.transpose %once (i, j) -> (j, i) : memref<3x2xi8, strided<[1, 3]>> to memref<2x3xi8>
  return %twice : memref<2x3xi8>
}
