// RUN: --convert-vector-to-llvm=vector-transpose-lowering=shuffle16x16

func.func @square(%a: vector<16x16xf32>) -> vector<16x16xf32> {
  %r = vector.transpose %a, [1, 0] : vector<16x16xf32> to vector<16x16xf32>
  return %r : vector<16x16xf32>
}
