// RUN: --canonicalize --mlir-print-local-scope
func.func @from_other_operands(%q: tensor<4x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%q, %d : tensor<4x4xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @from_a_cast_operand(%q: tensor<4x4xf32>) -> tensor<?x?xf32> {
  %d = tensor.cast %q : tensor<4x4xf32> to tensor<?x?xf32>
  %0 = linalg.exp ins(%d : tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @from_a_cast_result(%d: tensor<?x?xf32>) -> tensor<4x4xf32> {
  %0 = linalg.exp ins(%d : tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

func.func @windows_tell_nothing(%v: tensor<4xf32>, %u: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.conv_1d ins(%u, %v : tensor<?xf32>, tensor<4xf32>) outs(%u : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
