// RUN: --one-shot-bufferize="buffer-alignment=16"
func.func @makers(%t: tensor<?xf32>, %x: f32, %n: index) -> (tensor<?xf32>, tensor<?xindex>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %padded = tensor.pad %t low[%c2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %iota = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %joined = tensor.concat dim(0) %pair, %t : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %padded, %iota, %joined : tensor<?xf32>, tensor<?xindex>, tensor<?xf32>
}
func.func @reshapes(%row: tensor<1x8xf32>, %grid: tensor<2x4xf32>) -> (tensor<8xf32>, tensor<4x2xf32>) {
  %view = tensor.collapse_shape %row [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %copy = tensor.collapse_shape %grid [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %other = tensor.expand_shape %copy [[0, 1]] output_shape [4, 2] : tensor<8xf32> into tensor<4x2xf32>
  return %view, %other : tensor<8xf32>, tensor<4x2xf32>
}
func.func @vectors(%t: tensor<8xf32>, %mask: vector<4xi1>, %i: index, %x: f32) -> tensor<8xf32> {
  %v = vector.transfer_read %t[%i], %x : tensor<8xf32>, vector<4xf32>
  %own = tensor.splat %x : tensor<8xf32>
  %r = vector.mask %mask { vector.transfer_write %v, %own[%i] : vector<4xf32>, tensor<8xf32> } : vector<4xi1> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
