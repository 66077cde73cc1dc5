// RUN: --one-shot-bufferize=bufferize-function-boundaries
func.func @in_place(%t: tensor<?xf32>, %x: f32, %i: index) -> tensor<?xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  return %new : tensor<?xf32>
}
func.func @old_is_read(%t: tensor<?xf32>, %x: f32, %i: index, %j: index) -> (tensor<?xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  %old = tensor.extract %t[%j] : tensor<?xf32>
  return %new, %old : tensor<?xf32>, f32
}
func.func @read_only(%x: f32, %i: index) -> tensor<3xf32> {
  %table = arith.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
  %new = tensor.insert %x into %table[%i] : tensor<3xf32>
  return %new : tensor<3xf32>
}
func.func @part_in_place(%t: tensor<16xf32>, %x: f32, %at: index) -> tensor<16xf32> {
  %part = tensor.extract_slice %t[%at] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<4xf32>) -> tensor<4xf32>
  %whole = tensor.insert_slice %filled into %t[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %whole : tensor<16xf32>
}
