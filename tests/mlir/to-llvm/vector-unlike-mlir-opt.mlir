// RUN: --convert-to-llvm=filter-dialects=vector,arith
// DIFFERS: dynamic-row, masked-extremum
// mlir-opt fills the lanes that are off with the negative float nearest to zero, which is above every other one.
func.func @masked_maximum(%v: vector<2xf32>, %k: vector<2xi1>) -> f32 {
  %0 = vector.mask %k { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %0 : f32
}

// mlir-opt sets the first lane only.
func.func @scalable_one_is_many(%x: f32) -> vector<[1]xf32> {
  %0 = vector.broadcast %x : f32 to vector<[1]xf32>
  return %0 : vector<[1]xf32>
}

// mlir-opt writes the first row.
func.func @unknown_row(%row: vector<2xf32>, %grid: vector<3x2xf32>, %i: index) -> vector<3x2xf32> {
  %0 = vector.insert %row, %grid[%i] : vector<2xf32> into vector<3x2xf32>
  return %0 : vector<3x2xf32>
}
