// One layer of a network: relu(x * weights + bias).
// Under "Run", it gives the same answer at each step.
func.func @layer(%x: tensor<1x1x3xf32>)
    -> tensor<1x1x2xf32> {
  %weights = "tosa.const"() {values =
    dense<[[[1.0, -1.0], [0.5, 2.0], [2.0, -3.0]]]>
    : tensor<1x3x2xf32>} : () -> tensor<1x3x2xf32>
  %bias = "tosa.const"() {values =
    dense<[[[0.25, 1.0]]]>
    : tensor<1x1x2xf32>} : () -> tensor<1x1x2xf32>
  %zero = "tosa.const"() {values = dense<0.0>
    : tensor<1xf32>} : () -> tensor<1xf32>
  %product = tosa.matmul %x, %weights, %zero, %zero
    : (tensor<1x1x3xf32>, tensor<1x3x2xf32>,
       tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x1x2xf32>
  %sum = tosa.add %product, %bias
    : (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
    -> tensor<1x1x2xf32>
  %y = tosa.clamp %sum
    {min_val = 0.0 : f32, max_val = 6.0 : f32}
    : (tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  return %y : tensor<1x1x2xf32>
}
