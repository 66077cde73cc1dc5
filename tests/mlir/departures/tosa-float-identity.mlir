// RUN: --canonicalize
// DIFFERS: tosa-float-identity
// -0.0 + 0.0 is 0.0, and NaN * 0.0 is NaN.
func.func @identities(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.add %x, %zero : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %product = tosa.mul %x, %zero, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %sum, %product : tensor<4xf32>, tensor<4xf32>
}
