// RUN: --transform-interpreter
// DIFFERS: winograd-rounded-factors
!op = !transform.any_op
func.func @f(%a: tensor<1x3x1x1xf64>, %b: tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64> {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<1x3x1x1xf64>) outs(%b : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  return %0 : tensor<6x1x1x1xf64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root : (!op) -> !op
    %r = transform.structured.decompose_winograd_op %op : (!op) -> !op
    transform.yield
  }
}
