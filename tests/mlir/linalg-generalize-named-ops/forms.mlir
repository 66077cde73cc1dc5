// RUN: --linalg-generalize-named-ops --mlir-print-local-scope
func.func @every_form(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32) -> tensor<4x4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul ins(%q, %q : tensor<4x4xf32>, tensor<4x4xf32>) outs(%0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>] ins(%1, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.contract indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%2, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%q, %3 : tensor<4x4xf32>, tensor<4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.map { arith.subf } ins(%4, %q : tensor<4x4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>)
  %6 = linalg.reduce { arith.mulf } ins(%5 : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  %7 = linalg.broadcast ins(%6 : tensor<4xf32>) outs(%q : tensor<4x4xf32>) dimensions = [1]
  %8 = linalg.softmax dimension(0) ins(%7 : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %9 = linalg.transpose ins(%8 : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) permutation = [1, 0]
  %10 = linalg.map ins(%9 : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) (%in: f32, %out: f32) {
    %i = linalg.index 1 : index
    %n = arith.index_cast %i : index to i32
    %p = math.fpowi %in, %n : f32, i32
    linalg.yield %p : f32
  }
  %11 = linalg.reciprocal ins(%10 : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %11 : tensor<4x4xf32>
}
