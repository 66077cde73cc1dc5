// RUN: --canonicalize
// DIFFERS: dynamic-constant
func.func @f(%n: index) -> tensor<?xi8> {
  %only = arith.constant dense<7> : tensor<i8>
  %0 = tensor.expand_shape %only [] output_shape [%n] : tensor<i8> into tensor<?xi8>
  return %0 : tensor<?xi8>
}
