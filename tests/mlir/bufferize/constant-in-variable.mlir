// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-constant-in-variable
// Gives 1, whatever is stored to the variable.
memref.global "private" @state : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %state = memref.get_global @state : memref<2xi32>
  memref.store %seven, %state[%c0] : memref<2xi32>
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v = tensor.extract %table[%c0] : tensor<2xi32>
  return %v : i32
}
