// LLVM has vectors of one dimension only, so these
// become arrays of rows, each added by itself.
func.func @total(%a: vector<2x4xf32>,
                 %b: vector<2x4xf32>) -> f32 {
  %sum = arith.addf %a, %b : vector<2x4xf32>
  %top = vector.extract %sum[0]
    : vector<4xf32> from vector<2x4xf32>
  %bottom = vector.extract %sum[1]
    : vector<4xf32> from vector<2x4xf32>
  %mixed = vector.fma %top, %bottom, %top
    : vector<4xf32>
  %total = vector.reduction <add>, %mixed
    : vector<4xf32> into f32
  return %total : f32
}
