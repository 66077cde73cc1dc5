// RUN: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// DIFFERS: tosa-finite-extreme
// The greatest of minus infinities is minus infinity.
func.func @greatest(%x: tensor<4xf32>) -> tensor<1xf32> {
  %0 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
