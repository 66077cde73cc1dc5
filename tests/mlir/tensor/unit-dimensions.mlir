// RUN: --canonicalize
// DIFFERS: slice-dropped-dimension
// mlir-opt moves the size 2 to the last dimension here, and so reads other elements.
func.func @constant_offset_keeps_the_sizes(%t: tensor<4x4x4xi8>, %i: index) -> tensor<1x2xi8> {
  %zero = arith.constant 0 : index
  %column = tensor.extract_slice %t[0, %zero, %i][1, 2, 1][1, 1, 1] : tensor<4x4x4xi8> to tensor<1x2xi8>
  return %column : tensor<1x2xi8>
}
