// RUN: --convert-to-llvm
// DIFFERS: dynamic-row

func.func @put(%row: vector<3xf32>, %grid: vector<2x3xf32>, %at: index) -> vector<2x3xf32> {
  %new = vector.insert %row, %grid[%at] : vector<3xf32> into vector<2x3xf32>
  return %new : vector<2x3xf32>
}
