// RUN: --eliminate-empty-tensors --empty-tensor-to-alloc-tensor
func.func @into_slice(%t: tensor<16xf32>, %x: f32, %at: index) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %late = arith.addi %at, %at : index
  %whole = tensor.insert_slice %filled into %t[%late] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %whole : tensor<16xf32>
}
func.func @into_buffer(%m: memref<4xf32>, %x: f32) {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %filled in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
func.func @stays(%n: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  return %empty : tensor<?xf32>
}
