// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-partly-written-output
// Only the diagonal is written, so the corner is still 2.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %grid = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %new = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%grid : tensor<2x2xi32>) {
  ^bb0(%out: i32):
    linalg.yield %nine : i32
  } -> tensor<2x2xi32>
  %v = tensor.extract %new[%c0, %c1] : tensor<2x2xi32>
  return %v : i32
}
