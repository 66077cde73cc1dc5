// RUN: --one-shot-bufferize
// DIFFERS: bufferize-nested-module
module {
  module @inner {
    func.func @f(%x: f32, %y: f32, %i: index) -> (f32, f32) {
      %t = tensor.splat %x : tensor<4xf32>
      %new = tensor.insert %y into %t[%i] : tensor<4xf32>
      %a = tensor.extract %t[%i] : tensor<4xf32>
      %b = tensor.extract %new[%i] : tensor<4xf32>
      return %a, %b : f32, f32
    }
  }
}
