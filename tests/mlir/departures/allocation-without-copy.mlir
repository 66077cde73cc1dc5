// RUN: --transform-interpreter --check-each
// DIFFERS: allocation-without-copy
!op = !transform.any_op
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = bufferization.alloc_tensor() copy(%a) : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["bufferization.alloc_tensor"]} in %root : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !op
    transform.yield
  }
}
