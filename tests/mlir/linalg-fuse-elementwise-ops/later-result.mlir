// RUN: --linalg-fuse-elementwise-ops --mlir-print-local-scope
func.func @second_is_transposed(%a: tensor<2x2xf32>) -> (tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x2xf32>
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%a, %e : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %x, %s : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0#1 : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.negf %x : f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  return %1 : tensor<2x2xf32>
}

