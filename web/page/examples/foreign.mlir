// passlab lacks StableHLO and reads its ops from their text. It knows which of them are pure.
func.func @square_of_sum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sum = stablehlo.add %x, %y : tensor<4xf32>
  %again = stablehlo.add %y, %x : tensor<4xf32>
  %unused = stablehlo.negate %x : tensor<4xf32>
  %square = stablehlo.multiply %sum, %again : tensor<4xf32>
  return %square : tensor<4xf32>
}
