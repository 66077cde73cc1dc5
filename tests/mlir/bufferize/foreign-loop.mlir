// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-foreign-loop
// Each trip reads the same 5, so the sum is 15.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %t = tensor.splat %five : tensor<2xi32>
  %total = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> i32 {
    %old = tensor.extract %t[%c0] : tensor<2xi32>
    %cleared = tensor.insert %zero into %t[%c0] : tensor<2xi32>
    %new = tensor.extract %cleared[%c0] : tensor<2xi32>
    %both = arith.addi %old, %new : i32
    %next = arith.addi %sum, %both : i32
    affine.yield %next : i32
  }
  return %total : i32
}
