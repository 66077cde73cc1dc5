// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func private @set(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %new = tensor.insert %x into %t[%c0] : tensor<4xf32>
  return %new : tensor<4xf32>
}
func.func private @look(tensor<2xf32> {bufferization.access = "read"})
func.func @caller(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %new = call @set(%t, %x) : (tensor<4xf32>, f32) -> tensor<4xf32>
  %odd = tensor.extract_slice %t[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  call @look(%odd) : (tensor<2xf32>) -> ()
  return %new : tensor<4xf32>
}
