// RUN: --convert-vector-to-llvm
// DIFFERS: mask-bound-width

func.func @lanes(%bound: index) -> vector<4xi1> {
  %mask = vector.create_mask %bound : vector<4xi1>
  return %mask : vector<4xi1>
}
