// RUN: --convert-math-to-libm
// DIFFERS: scalable-lanes
func.func @f(%x: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = math.sin %x : vector<[2]xf32>
  return %0 : vector<[2]xf32>
}
