// RUN: --convert-tensor-to-linalg --mlir-print-local-scope
func.func @uniform(%a: tensor<?x4xf32>, %v: f32, %n: index) -> (tensor<?x6xf32>) {
  %0 = tensor.pad %a low[%n, 1] high[2, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

func.func @computed(%a: tensor<2xindex>) -> (tensor<4xindex>) {
  %0 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<4xindex>
  return %0 : tensor<4xindex>
}

