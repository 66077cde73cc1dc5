// RUN: --linalg-fuse-elementwise-ops --mlir-print-local-scope
// DIFFERS: fuse-side-effects
func.func private @draw() -> f32
func.func @draws_four_times() -> (tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32):
    %s = func.call @draw() : () -> f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.negf %x : f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  return %1 : tensor<2x2xf32>
}

