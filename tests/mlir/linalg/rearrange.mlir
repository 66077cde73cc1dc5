// RUN: --canonicalize --mlir-print-local-scope
func.func @two_transposes(%c: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %0 = linalg.transpose ins(%c : tensor<4x4x4xf32>) outs(%c : tensor<4x4x4xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<4x4x4xf32>) outs(%c : tensor<4x4x4xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x4x4xf32>
}

func.func @two_broadcasts(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %c: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %0 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%q : tensor<4x4xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<4x4xf32>) outs(%c : tensor<4x4x4xf32>) dimensions = [0]
  return %1 : tensor<4x4x4xf32>
}

func.func @transposed_first(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %c: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %0 = linalg.broadcast ins(%q : tensor<4x4xf32>) outs(%c : tensor<4x4x4xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<4x4x4xf32>) outs(%c : tensor<4x4x4xf32>) permutation = [1, 2, 0]
  return %1 : tensor<4x4x4xf32>
}

func.func @broadcast_needed_anyway(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %c: tensor<4x4x4xf32>) -> (tensor<4x4x4xf32>, tensor<4x4x4xf32>) {
  %0 = linalg.broadcast ins(%q : tensor<4x4xf32>) outs(%c : tensor<4x4x4xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<4x4x4xf32>) outs(%c : tensor<4x4x4xf32>) permutation = [1, 2, 0]
  return %0, %1 : tensor<4x4x4xf32>, tensor<4x4x4xf32>
}
