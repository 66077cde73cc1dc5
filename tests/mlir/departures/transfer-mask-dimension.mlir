// RUN: --convert-vector-to-llvm=force-32bit-vector-indices=false
// DIFFERS: transfer-mask-dimension

func.func @column(%grid: memref<3x9xf32>, %row: index, %column: index, %pad: f32) -> vector<4xf32> {
  %read = vector.transfer_read %grid[%row, %column], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<3x9xf32>, vector<4xf32>
  return %read : vector<4xf32>
}
