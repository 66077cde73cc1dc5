// RUN: --one-shot-bufferize=bufferize-function-boundaries
ml_program.global private mutable @counts(dense<0> : tensor<4xi32>) : tensor<4xi32>
ml_program.global public @steps(dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
func.func @count(%i: index) {
  %old = ml_program.global_load @counts : tensor<4xi32>
  %steps = ml_program.global_load @steps : tensor<4xi32>
  %step = tensor.extract %steps[%i] : tensor<4xi32>
  %new = tensor.insert %step into %old[%i] : tensor<4xi32>
  ml_program.global_store @counts = %new : tensor<4xi32>
  return
}
