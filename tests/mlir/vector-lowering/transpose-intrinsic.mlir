// RUN: --convert-vector-to-llvm=vector-transpose-lowering=llvmintr

func.func @matrix(%a: vector<2x3xf32>) -> vector<3x2xf32> {
  %r = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

func.func @column(%a: vector<3x1xf32>) -> vector<1x3xf32> {
  %r = vector.transpose %a, [1, 0] : vector<3x1xf32> to vector<1x3xf32>
  return %r : vector<1x3xf32>
}

func.func @outer(%a: vector<2x2x3xf32>) -> vector<2x2x3xf32> {
  %r = vector.transpose %a, [1, 0, 2] : vector<2x2x3xf32> to vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}

func.func @with_unit(%a: vector<2x1x3xf32>) -> vector<3x1x2xf32> {
  %r = vector.transpose %a, [2, 1, 0] : vector<2x1x3xf32> to vector<3x1x2xf32>
  return %r : vector<3x1x2xf32>
}
