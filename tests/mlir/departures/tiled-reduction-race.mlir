// RUN: --transform-interpreter --check-each
// DIFFERS: tiled-reduction-race
func.func @f(%a: tensor<4x6xi32>, %b: tensor<6x2xi32>, %c: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x2xi32>) outs(%c : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_forall %op tile_sizes [2, 0, 3]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
