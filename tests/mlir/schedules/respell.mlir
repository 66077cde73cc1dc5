// RUN: --transform-interpreter --split-input-file

// A window of height 1 needs one loop less.
!op = !transform.any_op
func.func @f(%a: tensor<1x1x?x3xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x1x?x4xf32>) -> tensor<1x1x?x4xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x1x?x3xf32>, tensor<1x2x3x4xf32>) outs(%c : tensor<1x1x?x4xf32>) -> tensor<1x1x?x4xf32>
  return %0 : tensor<1x1x?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %r = transform.structured.decompose %op : (!op) -> !op
    transform.yield
  }
}

// -----

// So does one of width 1.
!op = !transform.any_op
func.func @f(%a: tensor<1x3x8x1xf32>, %b: tensor<2x1xf32>, %c: tensor<1x3x4x1xf32>) -> tensor<1x3x4x1xf32> {
  %0 = linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x8x1xf32>, tensor<2x1xf32>) outs(%c : tensor<1x3x4x1xf32>) -> tensor<1x3x4x1xf32>
  return %0 : tensor<1x3x4x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pooling_nchw_max"]} in %root : (!op) -> !op
    %r = transform.structured.decompose %op : (!op) -> !op
    transform.yield
  }
}

// -----

// A convolution without channels.
!op = !transform.any_op
func.func @f(%a: tensor<1x8xf32>, %b: tensor<1x3xf32>, %c: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %0 = linalg.conv_2d ins(%a, %b : tensor<1x8xf32>, tensor<1x3xf32>) outs(%c : tensor<1x6xf32>) -> tensor<1x6xf32>
  return %0 : tensor<1x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d"]} in %root : (!op) -> !op
    %r = transform.structured.decompose %op : (!op) -> !op
    transform.yield
  }
}

// -----

// A softmax is four loop nests.
!op = !transform.any_op
func.func @f(%a: tensor<?x5xf32>, %b: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<?x5xf32>) outs(%b : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %r = transform.structured.decompose_interface %op : (!op) -> !op
    transform.yield
  }
}

// -----

// An elementwise op gets one loop.
!op = !transform.any_op
func.func @f(%a: tensor<?x5xf32>, %b: tensor<?x5xf32>, %c: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = linalg.add ins(%a, %b : tensor<?x5xf32>, tensor<?x5xf32>) outs(%c : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %r = transform.structured.flatten_elementwise %op : (!op) -> !op
    transform.yield
  }
}

// -----

// On buffers too.
!op = !transform.any_op
func.func @f(%a: f32, %b: memref<3x5xf32>) {
  linalg.fill ins(%a : f32) outs(%b : memref<3x5xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %r = transform.structured.flatten_elementwise %op : (!op) -> !op
    transform.yield
  }
}

// -----

// A product reads its left input transposed.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r = transform.structured.transpose_matmul %op : (!op) -> !op
    transform.yield
  }
}

// -----

// Or its right one.
!op = !transform.any_op
func.func @f(%a: tensor<2x7x?xf32>, %b: tensor<2x?x6xf32>, %c: tensor<2x7x6xf32>) -> tensor<2x7x6xf32> {
  %0 = linalg.batch_matmul ins(%a, %b : tensor<2x7x?xf32>, tensor<2x?x6xf32>) outs(%c : tensor<2x7x6xf32>) -> tensor<2x7x6xf32>
  return %0 : tensor<2x7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.batch_matmul"]} in %root : (!op) -> !op
    %r = transform.structured.transpose_matmul %op <rhs> : (!op) -> !op
    transform.yield
  }
}

// -----

// The filters of a convolution move last.
!op = !transform.any_op
func.func @f(%a: tensor<1x5x5x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x5x5x3xf32>, tensor<4x3x3x3xf32>) outs(%c : tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  return %0 : tensor<1x2x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %r = transform.structured.transpose_conv2d %op : (!op) -> !op
    transform.yield
  }
}

// -----

// A convolution is a product.
!op = !transform.any_op
func.func @f(%a: tensor<1x5x7x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x5x7x3xf32>, tensor<4x3x3x3xf32>) outs(%c : tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %0 : tensor<1x2x3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %r:2 = transform.structured.convert_conv2d_to_img2col %op : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// An insertion is a copy.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %b: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %a into %b[1, 2] [%n, 3] [1, 1] : tensor<?x3xf32> into tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!op) -> !op
    %r = transform.structured.insert_slice_to_copy %op : (!op) -> !op
    transform.yield
  }
}

// -----

// A pad gets a destination.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %pad: f32) -> tensor<?x6xf32> {
  %0 = tensor.pad %a low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<?x3xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %r = transform.structured.rewrite_in_destination_passing_style %op : (!op) -> !op
    transform.yield
  }
}
