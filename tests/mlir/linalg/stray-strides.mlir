// RUN: --linalg-generalize-named-ops
// A plain convolution takes no strides, so these stay mere attributes, whatever their length.
func.func @plain(%image: memref<4x4x4xf32>, %filter: memref<2x2x2xf32>, %out: memref<3x3x3xf32>) {
  linalg.conv_3d {strides = dense<[2, 3]> : tensor<2xi64>}
    ins(%image, %filter : memref<4x4x4xf32>, memref<2x2x2xf32>) outs(%out : memref<3x3x3xf32>)
  return
}
