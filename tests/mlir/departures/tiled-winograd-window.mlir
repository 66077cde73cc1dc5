// RUN: --transform-interpreter
// DIFFERS: tiled-winograd-window
!op = !transform.any_op
func.func @f(%a: tensor<4x4x1x1x1x2xf32>, %b: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<4x4x1x1x1x2xf32>) outs(%b : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.winograd_output_transform"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
