// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-returned-constant
// Gives 7, and must not store to the constant.
func.func private @table() -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  return %table : tensor<2xi32>
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %t = call @table() : () -> tensor<2xi32>
  %new = tensor.insert %seven into %t[%c0] : tensor<2xi32>
  %v = tensor.extract %new[%c0] : tensor<2xi32>
  return %v : i32
}
