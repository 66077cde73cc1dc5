// RUN: --resolve-ranked-shaped-type-result-dims --mlir-print-local-scope
func.func @sizes(%a: tensor<?x4xf32>, %w: tensor<4x4xf32>, %o: tensor<?x4xf32>, %v: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = linalg.matmul ins(%a, %w : tensor<?x4xf32>, tensor<4x4xf32>) outs(%o : tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x4xf32>
  %2 = tensor.pad %a low[1, 0] high[2, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  %3 = tensor.dim %2, %c0 : tensor<?x4xf32>
  return %1, %3 : index, index
}

