// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-partial-transfer-write
// Only the first row is written, so the second still starts with 3.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<9> : vector<2xi32>
  %grid = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %new = vector.transfer_write %row, %grid[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<2x2xi32>
  %v = tensor.extract %new[%c1, %c0] : tensor<2x2xi32>
  return %v : i32
}
