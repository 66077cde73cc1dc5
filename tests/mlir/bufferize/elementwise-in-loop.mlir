// RUN: --one-shot-bufferize=bufferize-function-boundaries
// Each trip doubles the same 5, so the sum is 30.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %t = tensor.splat %five : tensor<2xi32>
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %zero) -> i32 {
    %twice = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %v = tensor.extract %twice[%c0] : tensor<2xi32>
    %next = arith.addi %sum, %v : i32
    scf.yield %next : i32
  }
  return %total : i32
}
