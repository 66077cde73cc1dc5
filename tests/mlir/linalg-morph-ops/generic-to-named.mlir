// RUN: --linalg-morph-ops=generic-to-named --mlir-print-local-scope
func.func @copy(%a: tensor<2x3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

func.func @stays(%a: tensor<3x2xf32>, %b: tensor<3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x2xf32>, tensor<3xf32>) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

