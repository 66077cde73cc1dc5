// RUN: --loop-invariant-subset-hoisting
func.func @slice(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c12 step %c1 iter_args(%u = %t) -> tensor<?xf32> {
    %part = tensor.extract_slice %u[2] [3] [1] : tensor<?xf32> to tensor<3xf32>
    %new = math.exp %part : tensor<3xf32>
    %v = tensor.insert_slice %new into %u[2] [3] [1] : tensor<3xf32> into tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
func.func @overlapping(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c12 step %c1 iter_args(%u = %t) -> tensor<?xf32> {
    %part = tensor.extract_slice %u[2] [3] [1] : tensor<?xf32> to tensor<3xf32>
    %new = math.exp %part : tensor<3xf32>
    %v = tensor.insert_slice %new into %u[3] [3] [1] : tensor<3xf32> into tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
func.func @transfer(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c12 step %c1 iter_args(%u = %t) -> tensor<?xf32> {
    %part = vector.transfer_read %u[%c3], %pad : tensor<?xf32>, vector<2xf32>
    %new = math.exp %part : vector<2xf32>
    %v = vector.transfer_write %new, %u[%c3] : vector<2xf32>, tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
