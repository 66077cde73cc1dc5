// RUN: --linalg-morph-ops=named-to-generic --mlir-print-local-scope
func.func @sum(%a: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.add ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.exp ins(%0 : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

