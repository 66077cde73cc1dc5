// RUN: --one-shot-bufferize=bufferize-function-boundaries
// DIFFERS: bufferize-stored-tensor, bufferize-loaded-global
// The old tensor holds 4 and the new one 30, so the sum is 34.
ml_program.global private mutable @state(dense<4> : tensor<2xi32>) : tensor<2xi32>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %thirty = arith.constant dense<30> : tensor<2xi32>
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %thirty : tensor<2xi32>
  %new = ml_program.global_load @state : tensor<2xi32>
  %a = tensor.extract %old[%c0] : tensor<2xi32>
  %b = tensor.extract %new[%c0] : tensor<2xi32>
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
