// RUN: --transform-interpreter --split-input-file

// Two axes, with tiles that reach past the image.
!op = !transform.any_op
func.func @f(%a: tensor<1x7x7x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<1x5x5x3xf32>) -> tensor<1x5x5x3xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x7x7x2xf32>, tensor<3x3x3x2xf32>) outs(%c : tensor<1x5x5x3xf32>) -> tensor<1x5x5x3xf32>
  return %0 : tensor<1x5x5x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %r = transform.structured.winograd_conv2d %op {fmr = 0 : i32} : (!op) -> !op
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %root : (!op) -> !op
    %d = transform.structured.decompose_winograd_op %w : (!op) -> !op
    transform.yield
  }
}

// -----

// One axis, with a scaled result.
!op = !transform.any_op
func.func @f(%a: tensor<1x3x6x2xf32>, %b: tensor<3x1x5x2xf32>, %c: tensor<1x3x2x3xf32>) -> tensor<1x3x2x3xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x3x6x2xf32>, tensor<3x1x5x2xf32>) outs(%c : tensor<1x3x2x3xf32>) -> tensor<1x3x2x3xf32>
  return %0 : tensor<1x3x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %r = transform.structured.winograd_conv2d %op {fmr = 2 : i32} : (!op) -> !op
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %root : (!op) -> !op
    %d = transform.structured.decompose_winograd_op %w : (!op) -> !op
    transform.yield
  }
}
