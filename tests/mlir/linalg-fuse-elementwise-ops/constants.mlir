// RUN: --linalg-fuse-elementwise-ops --mlir-print-local-scope
func.func @splat_and_fill(%a: tensor<2x3xf32>, %v: f32) -> (tensor<2x3xf32>) {
  %c = arith.constant dense<2.0> : tensor<2x3xf32>
  %0 = linalg.fill ins(%v : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0, %c : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<2x3xf32>)
  return %1 : tensor<2x3xf32>
}

func.func @transposed(%b: tensor<3x2xf32>) -> (tensor<3x2xf32>) {
  %c = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = linalg.transpose ins(%c : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  return %0 : tensor<3x2xf32>
}

