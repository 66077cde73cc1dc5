// RUN: --convert-vector-to-llvm
// DIFFERS: scalable-rows

func.func @repeat(%row: vector<2xi8>) -> vector<[2]x2xi8> {
  %rows = vector.broadcast %row : vector<2xi8> to vector<[2]x2xi8>
  return %rows : vector<[2]x2xi8>
}
