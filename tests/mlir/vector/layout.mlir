// RUN: --canonicalize
func.func @merges(%v: vector<3xi8>, %w: vector<3xi8>)
    -> (vector<4x2x3xi8>, vector<8x3xi8>, vector<6xi8>, vector<3xi8>) {
  %many = vector.broadcast %v : vector<3xi8> to vector<2x4x3xi8>
  %0 = vector.transpose %many, [1, 0, 2] : vector<2x4x3xi8> to vector<4x2x3xi8>
  %1 = vector.shape_cast %many : vector<2x4x3xi8> to vector<8x3xi8>
  %2 = vector.shuffle %v, %w [0, 3, 1, 4, 2, 5] : vector<3xi8>, vector<3xi8>
  %3 = vector.shuffle %v, %w [3, 4, 5] : vector<3xi8>, vector<3xi8>
  return %0, %1, %2, %3 : vector<4x2x3xi8>, vector<8x3xi8>, vector<6xi8>, vector<3xi8>
}

func.func @moves_the_source(%v: vector<3xi8>) -> (vector<3x3xi8>, vector<9xi8>) {
  %many = vector.broadcast %v : vector<3xi8> to vector<3x3xi8>
  %0 = vector.transpose %many, [1, 0] : vector<3x3xi8> to vector<3x3xi8>
  %1 = vector.shape_cast %many : vector<3x3xi8> to vector<9xi8>
  return %0, %1 : vector<3x3xi8>, vector<9xi8>
}
