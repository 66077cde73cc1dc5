// RUN: --linalg-specialize-generic-ops --mlir-print-local-scope
// DIFFERS: specialize-transposed-product
func.func @by_transposed(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %o: tensor<2x2xf32>) -> (tensor<2x2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%o : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  return %0 : tensor<2x2xf32>
}

