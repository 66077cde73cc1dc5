// RUN: --canonicalize
func.func @past_a_write_elsewhere(%t: tensor<8xi8>, %v: vector<4xi8>, %w: vector<4xi8>, %pad: i8) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %low = vector.transfer_write %v, %t[%c0] : vector<4xi8>, tensor<8xi8>
  %both = vector.transfer_write %w, %low[%c4] : vector<4xi8>, tensor<8xi8>
  %0 = vector.transfer_read %both[%c0], %pad : tensor<8xi8>, vector<4xi8>
  return %0 : vector<4xi8>
}

func.func @partly_overwritten(%t: tensor<8xi8>, %v: vector<4xi8>, %w: vector<4xi8>, %pad: i8) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %low = vector.transfer_write %v, %t[%c0] : vector<4xi8>, tensor<8xi8>
  %both = vector.transfer_write %w, %low[%c2] : vector<4xi8>, tensor<8xi8>
  %0 = vector.transfer_read %both[%c0], %pad : tensor<8xi8>, vector<4xi8>
  return %0 : vector<4xi8>
}

func.func @written_twice_or_back(%t: tensor<8xi8>, %v: vector<4xi8>, %w: vector<4xi8>, %pad: i8, %i: index)
    -> (tensor<8xi8>, tensor<8xi8>) {
  %first = vector.transfer_write %v, %t[%i] : vector<4xi8>, tensor<8xi8>
  %0 = vector.transfer_write %w, %first[%i] : vector<4xi8>, tensor<8xi8>
  %read = vector.transfer_read %t[%i], %pad : tensor<8xi8>, vector<4xi8>
  %1 = vector.transfer_write %read, %t[%i] : vector<4xi8>, tensor<8xi8>
  return %0, %1 : tensor<8xi8>, tensor<8xi8>
}
