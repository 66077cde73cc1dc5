// RUN: --linalg-fold-unit-extent-dims --mlir-print-local-scope
// DIFFERS: init-as-input
func.func @diagonal(%a: tensor<2xf32>, %b: tensor<2x2xf32>) -> (tensor<2x2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%b : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  return %0 : tensor<2x2xf32>
}

