// RUN: --one-shot-bufferize="bufferize-function-boundaries test-analysis-only print-conflicts dump-alias-sets"
func.func @f(%t: tensor<4xf32>, %fixed: tensor<4xf32> {bufferization.writable = false}, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>, f32) {
  %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  %b = tensor.insert %x into %fixed[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %a, %b, %old : tensor<4xf32>, tensor<4xf32>, f32
}
