// RUN: --convert-arith-to-llvm
// Flags carry over, rows are taken apart, and what LLVM has no type for stays.
func.func @scalars(%x: i32, %f: f32, %i: index) -> (i32, f32, i32, i32) {
  %sum = arith.addi %x, %x overflow<nsw> : i32
  %product = arith.mulf %f, %f fastmath<nnan,reassoc> : f32
  %narrow = arith.index_cast %i : index to i32
  %low, %high = arith.mului_extended %x, %x : i32
  %rounded = arith.ceildivui %high, %x : i32
  return %sum, %product, %narrow, %rounded : i32, f32, i32, i32
}
func.func @rows(%v: vector<2x4xf32>) -> vector<2x4xi1> {
  %less = arith.cmpf olt, %v, %v : vector<2x4xf32>
  return %less : vector<2x4xi1>
}
func.func @stays(%t: tensor<4xi32>, %tiny: f8E5M2) -> (tensor<4xi32>, f8E5M2) {
  %floor = arith.floordivsi %t, %t : tensor<4xi32>
  %sum = arith.addf %tiny, %tiny : f8E5M2
  return %floor, %sum : tensor<4xi32>, f8E5M2
}
