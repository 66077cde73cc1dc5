// RUN: --transform-interpreter
// DIFFERS: unfused-producer-repeats
!op = !transform.any_op
func.func private @read() -> tensor<4xf32>
func.func @f(%b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = func.call @read() : () -> tensor<4xf32>
  %1 = linalg.exp ins(%0 : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
