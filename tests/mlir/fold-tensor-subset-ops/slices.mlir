// RUN: --fold-tensor-subset-ops --mlir-print-local-scope
func.func @read(%a: tensor<4x6xf32>, %i: index, %v: f32) -> (vector<2xf32>) {
  %0 = tensor.extract_slice %a[%i, 1] [1, 4] [1, 1] : tensor<4x6xf32> to tensor<4xf32>
  %1 = vector.transfer_read %0[%i], %v {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  return %1 : vector<2xf32>
}

func.func @write(%a: tensor<4x6xf32>, %b: tensor<4xf32>, %i: index, %v: vector<4xf32>) -> (tensor<4x6xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %b[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.insert_slice %0 into %a[0, %i] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}

func.func @nested(%a: tensor<4x6xf32>, %b: tensor<?xf32>, %c: tensor<?xf32>, %i: index, %n: index) -> (tensor<4x6xf32>) {
  %0 = tensor.insert_slice %c into %b[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %a[2, 1] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}

