// RUN: --transform-interpreter
// DIFFERS: transposed-filter-leak
!op = !transform.any_op
func.func @f(%a: memref<1x3x3x2xf32>, %b: memref<4x2x2x2xf32>, %c: memref<1x2x2x4xf32>) {
  linalg.conv_2d_nhwc_fhwc ins(%a, %b : memref<1x3x3x2xf32>, memref<4x2x2x2xf32>) outs(%c : memref<1x2x2x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %r = transform.structured.transpose_conv2d %op : (!op) -> !op
    transform.yield
  }
}
