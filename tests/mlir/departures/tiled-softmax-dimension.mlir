// RUN: --transform-interpreter --check-each
// DIFFERS: tiled-softmax-dimension
!op = !transform.any_op
func.func @f(%a: tensor<4x5xf32>, %b: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<4x5xf32>) outs(%b : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
