// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-switch-result
// The old tensor still holds 5, so the sum is 12.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %seven = arith.constant 7 : i32
  %t = tensor.splat %five : tensor<2xi32>
  %chosen = scf.index_switch %c0 -> tensor<2xi32>
  case 0 {
    scf.yield %t : tensor<2xi32>
  }
  default {
    %other = tensor.splat %seven : tensor<2xi32>
    scf.yield %other : tensor<2xi32>
  }
  %new = tensor.insert %seven into %chosen[%c0] : tensor<2xi32>
  %a = tensor.extract %t[%c0] : tensor<2xi32>
  %b = tensor.extract %new[%c0] : tensor<2xi32>
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
